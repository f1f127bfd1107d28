import { readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ask } from './ask.js';
import { CALIBRE, CALIBRE_ENVIRONMENT } from './calibre.js';
import { isExecutable, locate, type Machine, placesIn, thisMachine } from './locate.js';

/** Whether Calibre can write KFX. `unknown` is for a wrapper script, or a Calibre that does not answer. */
type KfxPlugin = { state: 'present'; name: string } | { state: 'absent' | 'unknown' };

const QUESTION = [
  'from calibre.customize.ui import plugin_for_output_format as find',
  "plugin = find('kfx')",
  "print('kfx plugin:', plugin and plugin.name + ' ' + '.'.join(map(str, plugin.version)))",
].join('; ');

export async function findKfxPlugin(): Promise<KfxPlugin> {
  const machine = thisMachine();
  const calibre = locate(CALIBRE, machine);
  if (!calibre) return { state: 'absent' };
  // Asking takes Calibre about a second, and most people have no plugin of any kind. A Calibre that the user
  // names may be a portable one, with its settings elsewhere.
  if (!machine.env[CALIBRE.variable] && !hasPlugins(machine)) return { state: 'absent' };

  const beside = [calibre, realpathSync(calibre)].map((place) => dirname(place));
  const path = placesIn(beside, 'calibre-debug', machine).find(isExecutable);
  const answer = path ? await ask({ path, args: ['-c', QUESTION], env: CALIBRE_ENVIRONMENT }) : '';
  const name = /^kfx plugin: (.+)$/m.exec(answer)?.[1];
  if (name === undefined) return { state: 'unknown' };
  return name === 'None' ? { state: 'absent' } : { state: 'present', name };
}

/** The files through which Calibre finds its plugins, by their places in a home folder on Linux. */
export function pluginFiles(): Record<string, string> {
  const folder = settingsFolder(thisMachine());
  const names = ['plugins', 'customize.py.json'];
  return Object.fromEntries(names.map((name) => [`.config/calibre/${name}`, join(folder, name)]));
}

function hasPlugins(machine: Machine): boolean {
  try {
    return readdirSync(join(settingsFolder(machine), 'plugins')).some((name) => name.endsWith('.zip'));
  } catch {
    return false;
  }
}

function settingsFolder({ platform, home, env }: Machine): string {
  if (env.CALIBRE_CONFIG_DIRECTORY) return env.CALIBRE_CONFIG_DIRECTORY;
  if (platform === 'win32') return join(env.APPDATA ?? home, 'calibre');
  if (platform === 'darwin') return join(home, 'Library/Preferences/calibre');
  return join(env.XDG_CONFIG_HOME || join(home, '.config'), 'calibre');
}

import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { digest } from '../book/digest.js';

export interface FontFile {
  path: string;
  size: number;
  modified: number;
}

export function fontFolders(): string[] {
  const { env, platform } = process;
  const home = homedir();
  if (platform === 'darwin') return [join(home, 'Library/Fonts'), '/Library/Fonts', '/System/Library/Fonts'];
  if (platform === 'win32') {
    const local = env.LOCALAPPDATA ?? join(home, 'AppData/Local');
    return [join(local, 'Microsoft/Windows/Fonts'), join(env.WINDIR ?? 'C:\\Windows', 'Fonts')];
  }
  const own = env.XDG_DATA_HOME || join(home, '.local/share');
  const common = (env.XDG_DATA_DIRS || '/usr/local/share:/usr/share').split(':').filter(Boolean);
  return [join(home, '.fonts'), ...[own, ...common].map((folder) => join(folder, 'fonts'))];
}

/** The font files of this machine, each once, in a fixed order. */
export function systemFontFiles(): FontFile[] {
  return fontFilesIn(fontFolders(), /\.(ttf|otf|ttc|otc)$/i);
}

function fontFilesIn(folders: string[], kinds: RegExp): FontFile[] {
  const files: FontFile[] = [];
  const seen = new Set<string>();
  function visit(link: string): void {
    try {
      const path = realpathSync.native(link);
      if (seen.has(path)) return;
      seen.add(path);
      const stats = statSync(path);
      if (stats.isDirectory()) {
        for (const name of readdirSync(path).sort()) visit(join(path, name));
      } else if (stats.isFile() && kinds.test(path)) {
        files.push({ path, size: stats.size, modified: stats.mtimeMs });
      }
    } catch {
      // What is absent or unreadable offers no font.
    }
  }
  for (const folder of folders) visit(folder);
  return files;
}

const NAMED_PATH = /<!--.*?-->|<(dir|include)\b([^>]*)>([^<]+)</gs;

/** The text of fontconfig's settings, with all that they include, and the folders of fonts that they name. */
function fontconfigSettings(): { texts: Map<string, string>; folders: string[] } {
  const { FONTCONFIG_FILE, FONTCONFIG_PATH = '', XDG_CONFIG_HOME, XDG_DATA_HOME } = process.env;
  const home = homedir();
  const searched = [...FONTCONFIG_PATH.split(delimiter).filter(Boolean), '/etc/fonts'];
  const xdg = {
    include: XDG_CONFIG_HOME || join(home, '.config'),
    dir: XDG_DATA_HOME || join(home, '.local/share'),
  };
  const texts = new Map<string, string>();
  const folders: string[] = [];
  function pathsOf(name: string, bases: string[]): string[] {
    if (name.startsWith('~')) return [join(home, name.slice(1))];
    return isAbsolute(name) ? [name] : bases.map((base) => resolve(base, name));
  }
  function include(link: string): void {
    try {
      const path = realpathSync.native(link);
      if (texts.has(path)) return;
      const stats = statSync(path);
      const text = stats.isFile() ? readFileSync(path, 'utf8') : '';
      texts.set(path, text);
      for (const name of stats.isDirectory() ? readdirSync(path).sort() : [])
        if (name.endsWith('.conf')) include(join(path, name));
      for (const [, tag, attributes = '', name = ''] of text.matchAll(NAMED_PATH)) {
        if (tag !== 'dir' && tag !== 'include') continue;
        const usual = tag === 'include' ? searched : [];
        const bases = /relative/.test(attributes)
          ? [dirname(path)]
          : /xdg/.test(attributes)
            ? [xdg[tag]]
            : usual;
        const paths = pathsOf(name.trim(), bases);
        if (tag === 'dir') folders.push(...paths);
        else paths.forEach(include);
      }
    } catch {
      // What is absent or unreadable sets nothing.
    }
  }
  pathsOf(FONTCONFIG_FILE || 'fonts.conf', searched).forEach(include);
  // Without a file of settings, fontconfig has these of its own.
  if (texts.size === 0)
    for (const name of ['conf.d', 'fonts.conf']) include(join(xdg.include, 'fontconfig', name));
  return { texts, folders };
}

/** Changes whenever this machine's fonts do: part of the cache key of whatever consulted them. */
export async function fontEnvironment(): Promise<string> {
  // The rasteriser of SVG chooses its fonts through fontconfig, which reads more kinds than the typesetter does.
  const { texts, folders } = fontconfigSettings();
  const files = fontFilesIn([...fontFolders(), ...folders], /\.([ot]t[fc]|woff2?|pf[ab]|t1|dfont)$/i);
  return digest(JSON.stringify([files, [...texts]]));
}

// What steers the fonts of the rasteriser of SVG. Only the paths in these files are understood, and nothing is obeyed.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { realPathSync } from '../disk/real-path.js';

const NAMED_PATH = /<!--.*?-->|<(dir|include)\b([^>]*)>([^<]+)</gs;

/** The text of fontconfig's settings, with all that they include, and the folders of fonts that they name. */
export function fontconfigSettings(): { texts: Map<string, string>; folders: string[] } {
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
      const path = realPathSync(link);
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

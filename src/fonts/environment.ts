import { readdirSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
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
      } else if (stats.isFile() && /\.(ttf|otf|ttc|otc)$/i.test(path)) {
        files.push({ path, size: stats.size, modified: stats.mtimeMs });
      }
    } catch {
      // What is absent or unreadable offers no font.
    }
  }
  for (const folder of fontFolders()) visit(folder);
  return files;
}

/** Changes whenever this machine's fonts do: part of the cache key of whatever consulted them. */
export async function fontEnvironment(): Promise<string> {
  // The rasteriser of SVG finds its fonts through fontconfig, which these variables steer.
  const { FONTCONFIG_FILE, FONTCONFIG_PATH } = process.env;
  return digest(JSON.stringify([systemFontFiles(), FONTCONFIG_FILE, FONTCONFIG_PATH]));
}

import { readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { digest } from '../book/digest.js';
import { realPathSync } from '../disk/real-path.js';
import { fontconfigSettings } from './fontconfig.js';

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
  function visit(link: string, isReal = false): void {
    try {
      const path = isReal ? link : realPathSync(link);
      if (seen.has(path)) return;
      seen.add(path);
      const stats = statSync(path);
      if (stats.isDirectory()) {
        const entries = readdirSync(path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
        for (const entry of entries) {
          if (!entry.isFile() || kinds.test(entry.name))
            visit(join(path, entry.name), !entry.isSymbolicLink());
        }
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

/** Changes whenever this machine's fonts do: part of the cache key of whatever consulted them. */
export async function fontEnvironment(): Promise<string> {
  // The rasteriser of SVG chooses its fonts through fontconfig, which reads more kinds than the typesetter does.
  const { texts, folders } = fontconfigSettings();
  const files = fontFilesIn([...fontFolders(), ...folders], /\.([ot]t[fc]|woff2?|pf[ab]|t1|dfont)$/i);
  return digest(JSON.stringify([files, [...texts]]));
}

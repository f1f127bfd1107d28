import { posix, win32 } from 'node:path';
import { ask, UNKNOWN_VERSION } from './ask.js';
import type { Converter } from './conversion.js';
import { locate, type Program } from './locate.js';

/** Amazon now ships KindleGen only inside Kindle Previewer. The other folders are where its old archive was unpacked. */
export const KINDLEGEN: Program = {
  name: 'KindleGen',
  command: 'kindlegen',
  variable: 'CODEXIS_KINDLEGEN',
  folders({ platform, home, env }) {
    switch (platform) {
      case 'win32': {
        const programs = env.LOCALAPPDATA ?? win32.join(home, 'AppData/Local');
        const inside = ['4/resources/KFXGen/bin', '4/lib/fc/bin', '3/lib/fc/bin'];
        return [
          ...inside.map((rest) => win32.join(programs, `Amazon/Kindle Previewer ${rest}`)),
          'C:\\KindleGen',
        ];
      }
      case 'darwin':
        return [
          '/Applications/Kindle Previewer 4.app/Contents/Resources/KFXGen/bin',
          '/Applications/Kindle Previewer 3.app/Contents/lib/fc/bin',
          posix.join(home, 'KindleGen'),
        ];
      default:
        return ['/usr/local/bin', '/opt/kindlegen', posix.join(home, 'KindleGen')];
    }
  },
  installHint: () => 'KindleGen comes with Kindle Previewer, for Windows and macOS.',
};

export async function findKindlegen(): Promise<Converter | undefined> {
  const path = locate(KINDLEGEN);
  if (!path) return undefined;
  // It has no flag for its version, but gives it in the banner above its usage.
  const answer = await ask({ path, args: [] });
  const version = /kindlegen.*?\bV(\d[\d.]*\d)/i.exec(answer)?.[1] ?? UNKNOWN_VERSION;
  return { name: KINDLEGEN.name, version, path };
}

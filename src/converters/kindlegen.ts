import { readdirSync } from 'node:fs';
import { posix, win32 } from 'node:path';
import { ask, UNKNOWN_VERSION } from './ask.js';
import type { Converter } from './conversion.js';
import { locate, type Machine, type Program, programFolders } from './locate.js';

/** Amazon now ships KindleGen only inside Kindle Previewer. The other folders are where its old archive was unpacked. */
export const KINDLEGEN: Program = {
  name: 'KindleGen',
  command: 'kindlegen',
  variable: 'CODEXIS_KINDLEGEN',
  folders(machine) {
    const { platform, home, env } = machine;
    switch (platform) {
      case 'win32': {
        const programs = env.LOCALAPPDATA ?? win32.join(home, 'AppData/Local');
        return [
          ...previewerPackages(machine).map((folder) =>
            win32.join(folder, 'KindlePreviewerApp/Resources/KFXGen/bin'),
          ),
          ...['4/Resources/KFXGen/bin', '4/lib/fc/bin', '3/lib/fc/bin'].map((rest) =>
            win32.join(programs, `Amazon/Kindle Previewer ${rest}`),
          ),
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

/** Previewer 4 is a packaged app on Windows, in a folder named for its version. Not every user may list those. */
function previewerPackages(machine: Machine): string[] {
  const apps = win32.join(programFolders(machine)[0] ?? '', 'WindowsApps');
  try {
    const names = readdirSync(apps).filter((name) => name.startsWith('KindlePreviewerApp_'));
    return names.map((name) => win32.join(apps, name));
  } catch {
    return [];
  }
}

export async function findKindlegen(): Promise<Converter | undefined> {
  const path = locate(KINDLEGEN);
  if (!path) return undefined;
  // It has no flag for its version, but gives it in the banner above its usage.
  const answer = await ask({ path, args: [] });
  const version = /kindlegen.*?\bV(\d[\d.]*\d)/i.exec(answer)?.[1] ?? UNKNOWN_VERSION;
  return { name: KINDLEGEN.name, version, path };
}

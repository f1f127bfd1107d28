import { posix, win32 } from 'node:path';
import { ask, UNKNOWN_VERSION } from './ask.js';
import type { Converter } from './conversion.js';
import { isExecutable, locate, type Machine, type Program, programFolders } from './locate.js';

const DOWNLOAD = 'https://calibre-ebook.com/download';

const LINUX_INSTALLERS = {
  '/usr/bin/apt-get': 'sudo apt-get install calibre',
  '/usr/bin/dnf': 'sudo dnf install calibre',
  '/usr/bin/pacman': 'sudo pacman -S calibre',
  '/usr/bin/zypper': 'sudo zypper install calibre',
};

export const CALIBRE: Program = {
  name: 'Calibre',
  command: 'ebook-convert',
  variable: 'CODEXIS_CALIBRE',
  folders(machine) {
    switch (machine.platform) {
      case 'win32':
        return programFolders(machine).map((folder) => win32.join(folder, 'Calibre2'));
      case 'darwin':
        return ['/', machine.home].map((root) => posix.join(root, 'Applications/calibre.app/Contents/MacOS'));
      default:
        return [
          '/usr/bin',
          '/usr/local/bin',
          '/opt/calibre',
          posix.join(machine.home, 'calibre-bin/calibre'),
        ];
    }
  },
  installHint(machine) {
    const command = installCommand(machine);
    return `Install Calibre ${command ? `with "${command}", or ` : ''}from ${DOWNLOAD}.`;
  },
};

function installCommand({ platform }: Machine): string | undefined {
  if (platform === 'win32') return 'winget install calibre.calibre';
  if (platform === 'darwin') return 'brew install --cask calibre';
  return Object.entries(LINUX_INSTALLERS).find(([installer]) => isExecutable(installer))?.[1];
}

/** Its messages are read by pattern, so they must be in English. On Linux, Qt would look for a display. */
export const CALIBRE_ENVIRONMENT = {
  CALIBRE_OVERRIDE_LANG: 'en',
  ...(process.platform === 'linux' && { QT_QPA_PLATFORM: 'offscreen' }),
};

export async function findCalibre(): Promise<Converter | undefined> {
  const path = locate(CALIBRE);
  if (!path) return undefined;
  const answer = await ask({ path, args: ['--version'], env: CALIBRE_ENVIRONMENT });
  return { name: CALIBRE.name, version: /calibre (\d[\d.]*\d)/i.exec(answer)?.[1] ?? UNKNOWN_VERSION, path };
}

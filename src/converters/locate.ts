import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { posix, win32 } from 'node:path';

/** What decides where programs are installed. */
export interface Machine {
  platform: NodeJS.Platform;
  home: string;
  env: NodeJS.ProcessEnv;
}

export interface Program {
  /** As its makers write it. */
  name: string;
  /** Its file's name, without the ending that it has on Windows. */
  command: string;
  /** The environment variable that, when set, is the only place to look. */
  variable: string;
  /** Where its installers put it, apart from the PATH. */
  folders(machine: Machine): string[];
  /** How to get it, as a sentence. */
  installHint(machine: Machine): string;
}

export function thisMachine(): Machine {
  return { platform: process.platform, home: homedir(), env: process.env };
}

/** The folders that 64-bit and 32-bit programs are installed in on Windows. */
export function programFolders({ env }: Machine): string[] {
  return [env.ProgramFiles ?? 'C:\\Program Files', env['ProgramFiles(x86)'] ?? 'C:\\Program Files (x86)'];
}

/** Package managers on Windows put a batch file on the PATH in a program's place. */
const WINDOWS_ENDINGS = ['.exe', '.cmd', '.bat'];

/** The paths that a command may have in these folders. */
export function placesIn(folders: string[], command: string, { platform }: Machine): string[] {
  if (platform !== 'win32') return folders.map((folder) => posix.join(folder, command));
  return folders.flatMap((folder) => WINDOWS_ENDINGS.map((ending) => win32.join(folder, command + ending)));
}

/** Without the relative ones, which would run whatever a book's folder holds under a program's name. */
function pathFolders({ platform, env }: Machine): string[] {
  const path = env.PATH ?? '';
  return platform === 'win32'
    ? path.replaceAll('"', '').split(win32.delimiter).filter(win32.isAbsolute)
    : path.split(posix.delimiter).filter(posix.isAbsolute);
}

/** Every path at which the program may be, best first. */
export function placesOf(program: Program, machine: Machine): string[] {
  const chosen = machine.env[program.variable];
  if (!chosen)
    return placesIn([...pathFolders(machine), ...program.folders(machine)], program.command, machine);
  const { basename, dirname, resolve } = machine.platform === 'win32' ? win32 : posix;
  const path = resolve(chosen);
  // People name the program, with its ending or without, the folder that it is in, or a macOS application.
  return [
    ...placesIn([dirname(path)], basename(path), machine),
    path,
    ...placesIn([path, resolve(path, 'Contents/MacOS')], program.command, machine),
  ];
}

/** Where a command is on the PATH. On Windows, running one that is not there looks like any other failure. */
export function findCommand(command: string, machine: Machine = thisMachine()): string | undefined {
  return placesIn(pathFolders(machine), command, machine).find(isExecutable);
}

export function locate(program: Program, machine: Machine = thisMachine()): string | undefined {
  return placesOf(program, machine).find(isExecutable);
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

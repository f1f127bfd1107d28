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
  /** Its file's name, without `.exe`. */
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

/** Every path at which the program may be, best first. */
export function placesOf(program: Program, machine: Machine): string[] {
  const windows = machine.platform === 'win32';
  const { delimiter, isAbsolute, join, resolve } = windows ? win32 : posix;
  const file = windows ? `${program.command}.exe` : program.command;
  const chosen = machine.env[program.variable];
  // People name the program, the folder that it is in, or a macOS application.
  if (chosen) return [resolve(chosen), resolve(chosen, file), resolve(chosen, 'Contents/MacOS', file)];
  // A relative entry would run whatever a book's folder holds under that name.
  const onPath = (machine.env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  return [...onPath, ...program.folders(machine)].map((folder) => join(folder, file));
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

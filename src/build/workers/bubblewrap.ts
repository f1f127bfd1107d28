// Starts Node in a container that has no network, and no files but those that it is given.
import { spawn } from 'node:child_process';
import { lstatSync, readlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { locate, type Program } from '../../converters/locate.js';
import { isInside } from '../../manuscript/project/files.js';
import { CHILD_ENVIRONMENT } from './child.js';
import type { Launched } from './worker-process.js';

export const BUBBLEWRAP: Program = {
  name: 'bubblewrap',
  command: 'bwrap',
  variable: 'CODEXIS_BWRAP',
  folders: () => ['/usr/bin', '/usr/local/bin'],
  installHint: () => 'Install the bubblewrap package of your Linux distribution.',
};

export interface Container {
  /** Absolute paths, which keep their places. One that does not exist is left out. */
  readable: readonly string[];
  /** The one folder that can be written. */
  writable: string;
  /** Added to the few variables that are passed on. */
  env?: Record<string, string>;
}

const ISOLATION = [
  '--unshare-all',
  // Started by root, a container would otherwise keep the right to mount its folders as writable.
  ...['--cap-drop', 'ALL'],
  '--new-session',
  '--die-with-parent',
  // The id that bubblewrap reports is then Node's own, and all else in the container ends with Node.
  '--as-pid-1',
];

/** Those that shape a book's bytes or find fonts and programs. Any other may hold a credential. */
const PASSED_VARIABLES =
  /^(PATH|HOME|LANG|LANGUAGE|LC_\w+|TZ|SOURCE_DATE_EPOCH|XDG_(DATA|CONFIG)_\w+|FONTCONFIG_\w+)$/;

const INFO_FD = 4;
/** Linux follows no more symbolic links than this in one path. */
const MOST_LINKS = 40;

/** `pid` is that of Node as this process sees it, or undefined if the container did not start. */
export function startContainer(
  { readable, writable, env }: Container,
  nodeArguments: string[],
): Launched & { pid: Promise<number | undefined> } {
  const passed = Object.entries(process.env).filter(([name]) => PASSED_VARIABLES.test(name));
  const child = spawn(
    locate(BUBBLEWRAP) ?? BUBBLEWRAP.command,
    [
      ...ISOLATION,
      ...mountArguments(readable, writable),
      ...['--chdir', writable, '--info-fd', String(INFO_FD), '--', process.execPath, ...nodeArguments],
    ],
    {
      env: { ...CHILD_ENVIRONMENT, ...Object.fromEntries(passed), TMPDIR: writable, ...env },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc', 'pipe'],
      // Ctrl-C must reach only this process, since a queue's worker lets its jobs finish.
      detached: true,
    },
  );
  const pid = json(child.stdio[INFO_FD] as Readable).then(
    (info) => (info as { 'child-pid': number })['child-pid'],
    () => undefined,
  );
  // Killed while it sets the container up, bubblewrap would leave that behind. So Node is killed, and it follows.
  async function kill(): Promise<void> {
    const inner = await pid;
    if (inner === undefined || child.exitCode !== null || child.signalCode !== null) child.kill('SIGKILL');
    else process.kill(inner, 'SIGKILL');
  }
  // The kill fails only when Node has just ended by itself.
  return { child, pid, kill: () => void kill().catch(() => {}) };
}

/** Each path is mounted where it really is, and the symbolic links that lead to it are made again. */
function mountArguments(readable: readonly string[], writable: string): string[] {
  const links = new Map<string, string>();
  const real = [...new Set(readable.flatMap((path) => followLinks(path, links) ?? []))];
  const own = followLinks(writable, links) ?? writable;
  const mounts: string[] = [];
  const isMounted = (path: string) => mounts.some((mount) => isInside(mount, path));
  for (const path of real.sort((a, b) => a.length - b.length)) if (!isMounted(path)) mounts.push(path);
  return [
    ...mounts.flatMap((path) => ['--ro-bind', path, path]),
    ...[...links].flatMap(([path, target]) => (isMounted(path) ? [] : ['--symlink', target, path])),
    ...['--proc', '/proc', '--dev', '/dev', '--bind', own, own],
    ...['--remount-ro', '/dev', '--remount-ro', '/'],
  ];
}

/** Gives the real path, or undefined if there is none, and adds each link on the way to `links`. */
function followLinks(path: string, links: Map<string, string>, followed = 0): string | undefined {
  if (path === dirname(path)) return path;
  const parent = followLinks(dirname(path), links, followed);
  if (parent === undefined || followed > MOST_LINKS) return undefined;
  const here = join(parent, path.slice(dirname(path).length));
  try {
    if (!lstatSync(here).isSymbolicLink()) return here;
    const target = resolve(parent, readlinkSync(here));
    links.set(here, target);
    return followLinks(target, links, followed + 1);
  } catch {
    return undefined;
  }
}

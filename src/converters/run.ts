import { createInterface } from 'node:readline';

export interface Command {
  path: string;
  args: string[];
  cwd?: string;
  /** Added to this process's own. */
  env?: Record<string, string>;
  signal: AbortSignal;
  /** Hears each line of both output streams as it is written. */
  onLine?(line: string): void;
}

export interface ProgramResult {
  /** Absent when a signal ended it, or it could not start. */
  exitCode?: number;
  /** The signal that ended it. */
  endedBy?: string;
  /** The last lines that it wrote. */
  lines: string[];
}

const LINES_KEPT = 200;
const WINDOWS = process.platform === 'win32';

/**
 * Leaves a watcher in the new process group, then becomes the program. The watcher waits on a pipe from this
 * process, and kills the group when the pipe closes: when the program exits, or when this process dies, even by
 * SIGKILL. The program and its arguments are parameters, and are never read as shell text.
 */
const WATCHED = `
exec 3<&0 </dev/null
( { read -r _ <&3; kill -s KILL 0; } >/dev/null 2>&1 & )
exec "$@" 3<&-`;

/** Runs a program to its end. On abort it ends the program and all its children, then rejects with the reason. */
export async function run({ path, args, cwd, env, signal, onLine }: Command): Promise<ProgramResult> {
  const { execa } = await import('execa');
  signal.throwIfAborted();
  const options = { cwd, env, buffer: false, reject: false } as const;
  // Windows has no process groups, but there Node's own job object ends a child that is not detached.
  const child = WINDOWS
    ? execa(path, args, { ...options, stdin: 'ignore' })
    : execa('/bin/sh', ['-c', WATCHED, 'codexis', path, ...args], { ...options, detached: true });

  const lines: string[] = [];
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on('line', (line) => {
      if (line.trim() === '') return;
      if (lines.push(line) > LINES_KEPT) lines.shift();
      onLine?.(line);
    });
  }

  const end = () => {
    if (WINDOWS) void execa('taskkill', ['/pid', String(child.pid), '/t', '/f'], { reject: false });
    else killGroup(child.pid);
    // A child that has left the group could hold these open for ever.
    child.stdout.destroy();
    child.stderr.destroy();
  };
  signal.addEventListener('abort', end);
  const result = await child;
  signal.removeEventListener('abort', end);
  signal.throwIfAborted();
  const neverStarted = result.exitCode === undefined && !result.signal;
  return {
    exitCode: result.exitCode,
    endedBy: result.signal,
    lines: neverStarted ? [String(result.originalMessage)] : lines,
  };
}

function killGroup(leader: number | undefined): void {
  try {
    if (leader !== undefined) process.kill(-leader, 'SIGKILL');
  } catch {
    // The group has ended by itself.
  }
}

import { fstatSync, writeFileSync } from 'node:fs';
import { reasonOf } from '../build/errors.js';

let failed = false;

/** Whether some of what was printed on stdout was lost. */
export const stdoutFailed = () => failed;

/** A reader that has seen enough, such as `head`, is no failure. */
export function onStdoutError(thrown: NodeJS.ErrnoException): void {
  if (failed || thrown.code === 'EPIPE') return;
  failed = true;
  process.stderr.write(`error: Cannot write to stdout: ${reasonOf(thrown)}.\n`);
}

/** Unlike `process.stdout.write`, it also notices a disk that fills part of the way through the text. */
export function print(text: string): void {
  try {
    if (fstatSync(process.stdout.fd).isFile()) writeFileSync(process.stdout.fd, text);
    else process.stdout.write(text);
  } catch (thrown) {
    onStdoutError(thrown as NodeJS.ErrnoException);
  }
}

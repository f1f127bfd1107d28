import { statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { type Command, run } from './run.js';

/** The version of a program that was found but would not give one. It may still convert, so it is tried. */
export const UNKNOWN_VERSION = 'unknown';

const ANSWER_WITHIN_MS = 8000;

const answers = new Map<string, Promise<string>>();

/**
 * What a program prints when run with `args`, whatever its exit code; empty if it takes too
 * long. It is run once a process, and again only if its file is replaced.
 */
export function ask(question: Pick<Command, 'path' | 'args' | 'env'>): Promise<string> {
  const file = statSync(question.path, { throwIfNoEntry: false });
  const key = JSON.stringify([question, file?.mtimeMs, file?.size]);
  const answer = answers.get(key) ?? listen(question);
  answers.set(key, answer);
  return answer;
}

async function listen(question: Pick<Command, 'path' | 'args' | 'env'>): Promise<string> {
  const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
  try {
    return (await run({ ...question, cwd: tmpdir(), signal })).lines.join('\n');
  } catch (error) {
    if (signal.aborted) return '';
    throw error;
  }
}

// Mistakes of those who are new to a terminal, which would otherwise be reported as something else.
import { existsSync } from 'node:fs';
import { UsageError } from './exit.js';
import { harmless } from './text.js';

const TAKE_MANUSCRIPTS = ['build', 'check', 'preview'];

/** Throws for a manuscript without a command, and for a name with spaces that has no quotes around it. */
export function refuseSlips(words: string[], commands: string[]): void {
  const flag = words.findIndex((word) => word.startsWith('-'));
  const [first = '', ...operands] = flag < 0 ? words : words.slice(0, flag);
  const whole = [first, ...operands].join(' ');
  if (!commands.includes(first) && existsSync(whole))
    throw new UsageError(`Say what to do with it, as in: codexis preview "${harmless(whole)}"`);
  const name = operands.join(' ');
  if (TAKE_MANUSCRIPTS.includes(first) && !operands.every(existsSync) && existsSync(name))
    throw new UsageError(`Put quotes around a name with spaces: codexis ${first} "${harmless(name)}"`);
}

const FORMATS_MEANT = new Map([
  ['paperback', 'A paperback is print,cover.'],
  ['hardcover', 'A hardcover is print,cover, with the setting print.binding.'],
  ['ebook', 'Stores take epub.'],
  ['kindle', 'Amazon takes epub, and azw3 is for copying to a Kindle.'],
  ['word', 'A Word file is docx.'],
]);

/** What to ask for in place of everyday words that are no formats. */
export function formatAdvice(typed: readonly string[] = []): string[] {
  return typed.flatMap((name) => FORMATS_MEANT.get(name.toLowerCase()) ?? []);
}

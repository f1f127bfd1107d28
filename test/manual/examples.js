// The examples in the manual. After a fence's language, `file=NAME` adds the block to that file, `run` marks commands
// (with `exit=N` where they fail), and `printed` marks what the command before it prints.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { novelInWord } from '../support/word-files.js';

const ROOT = join(import.meta.dirname, '../..');

/** The fenced blocks of a page, each with its `language`, its `text` and its marks. */
export function examplesOf(page) {
  const fences = readFileSync(join(ROOT, page), 'utf8').matchAll(/^(`{3,})(.*?)\n(.*?)^\1$/gms);
  return [...fences].map(([, , info, text]) => {
    const [language, ...marks] = info.split(' ');
    const pairs = marks.map((mark) => mark.split('=')).map(([name, value = true]) => [name, value]);
    return { language, text, ...Object.fromEntries(pairs) };
  });
}

/** The arguments of each `codexis` line in a block. */
export const commandsOf = ({ text }) =>
  [...text.matchAll(/^codexis ([^#\n]*)/gm)].map(([, words]) => words.trim().split(/ +/));

/** The novelist's `novel.docx`: twelve chapters, typed without styles. */
export function guideNovel() {
  const prose = readFileSync(join(ROOT, 'test/gallery/prose.md'), 'utf8');
  const [front, text] = prose.split(/^# .*/m);
  const chapters = Array.from(
    { length: 12 },
    (_, index) => `## Chapter ${index + 1}${text.replace('* * *', '---')}`,
  );
  return novelInWord(front + chapters.join(''), { styled: false });
}

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { folderWith } from '../support/folder.js';
import { eventually, running } from '../support/running.js';

/** Runs the real command on a folder `book` made of `files`. */
export async function previewing(files, flags = ['--port', '0']) {
  const cwd = folderWith(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`book/${name}`, text])),
  );
  const server = running(['preview', 'book', ...flags], { cwd });
  await eventually(() => expect(server.printed.stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\n$/));
  const path = (name) => join(cwd, 'book', name);
  const save = (name, content) => writeFileSync(path(name), content);
  return { ...server, cwd, url: server.printed.stdout.trim(), path, save };
}

/** Paragraphs that can be told apart, such as "Tide 7 came in…". */
export const prose = (noun, paragraphs) =>
  Array.from({ length: paragraphs }, (_, at) =>
    `${noun} ${at + 1} came in over the flats, and the clerk wrote down its height in the ledger. `.repeat(3),
  ).join('\n\n');

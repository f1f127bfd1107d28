// A worker has the layouts of a book's last build at hand when the next comes.
import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { entriesFolder } from '../../src/cache/location.js';
import { readLayoutsAhead, takeLayouts } from '../../src/typeset/cache/last-layouts.js';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { SMALL, typeset } from '../support/layout.js';
import { resourcesOf } from '../support/render.js';

const book = (words) => `# Ebb\n\n${words}\n\n# Flood\n\nIn.\n`;

const options = (kept, lineage = 'tides') => ({ design: SMALL, kept, lineage });

/** Builds the book, and gives its memo. With `forget`, the process is left as a new one would be. */
async function firstBuild({ forget }) {
  const kept = new Map();
  await typeset(book('Out.'), options(kept));
  if (forget) takeLayouts('another');
  return { ...resourcesOf({}, kept), lineage: 'tides' };
}

/** How many layouts an edited book has to set, with nothing on disk. */
async function setAfterEdit(lineage) {
  const kept = new Map();
  const edited = await typeset(book('Far out.'), options(kept, lineage));
  expect(edited).toEqual(await typeset(book('Far out.'), { design: SMALL }));
  return [...kept.keys()].filter((key) => key.startsWith('layout ')).length;
}

test('a process holds the layouts of its last book, for that book alone', async () => {
  await firstBuild({ forget: false });
  expect(await setAfterEdit()).toBe(1);
  await firstBuild({ forget: false });
  expect(await setAfterEdit('another')).toBeGreaterThan(2);
});

test('a new process reads them ahead, until its task comes', async () => {
  await readLayoutsAhead({ ...(await firstBuild({ forget: true })), signal: new AbortController().signal });
  expect(await setAfterEdit()).toBe(1);
  const earlier = await firstBuild({ forget: true });
  const task = new AbortController();
  const reading = readLayoutsAhead({ ...earlier, signal: task.signal });
  task.abort();
  await reading;
  expect(await setAfterEdit()).toBeGreaterThan(2);
});

/** A filter that holds up the reading until the list of layouts and two of them have been used. Using an entry dates it. */
const WAITING = `import { readdirSync, statSync } from 'node:fs';
export async function source(text) {
  const folder = process.env.PIECES;
  while (readdirSync(folder).filter((name) => statSync(folder + '/' + name).mtimeMs > 0).length < 3)
    await new Promise((resolve) => setTimeout(resolve, 20));
  return text;
}`;

test.skipIf(availableParallelism() < 2)('the command reads ahead where it has a second core', async () => {
  const cwd = folderWith({ 'a.md': book('Out.'), 'waiting.mjs': WAITING });
  const pieces = join(entriesFolder(join(cwd, 'cache')), 'pieces');
  async function build(flags) {
    const args = `build a.md -f pdf --timeout 60 ${flags}`.split(' ');
    const { exitCode, stderr } = await codexis(args, { cwd, env: { PIECES: pieces } });
    expect(exitCode, stderr).toBe(0);
    return readFileSync(join(cwd, 'dist/a.pdf'));
  }
  await build('--cache-dir cache');
  for (const name of readdirSync(pieces)) utimesSync(join(pieces, name), 0, 0);
  writeFileSync(join(cwd, 'a.md'), book('Far out.'));
  const edited = await build('--cache-dir cache --filter ./waiting.mjs');
  expect(edited.equals(await build('--no-cache'))).toBe(true);
});

// While a book is read, the worker that waits for its PDF reads the layouts of the last build.
import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { entriesFolder } from '../../src/cache/location.js';
import { listLayouts, readLayoutsAhead, takeLayoutsAhead } from '../../src/typeset/cache/read-ahead.js';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { SMALL, typeset } from '../support/layout.js';
import { resourcesOf } from '../support/render.js';

const book = (words) => `# Ebb\n\n${words}\n\n# Flood\n\nIn.\n`;

async function afterOneBuild(signal) {
  const kept = new Map();
  await typeset(book('Out.'), { design: SMALL, kept });
  const { memo } = resourcesOf({}, kept);
  await listLayouts(memo, 'tides', [...kept.keys()]);
  await readLayoutsAhead({ memo, lineage: 'tides', signal });
  return kept.size - 1;
}

test('layouts that were read ahead are used, but for that of the edited chapter', async () => {
  await afterOneBuild(new AbortController().signal);
  const kept = new Map();
  const edited = await typeset(book('Far out.'), { design: SMALL, kept });
  expect(kept.size).toBe(1);
  expect(edited).toEqual(await typeset(book('Far out.'), { design: SMALL }));
});

test('none is read once the task has come', async () => {
  expect(await afterOneBuild(AbortSignal.abort())).toBeGreaterThan(1);
  expect(takeLayoutsAhead().size).toBe(0);
});

/** A filter that holds up the reading until the list of layouts and two of them have been used. Using an entry dates it. */
const WAITING = `import { readdirSync, statSync } from 'node:fs';
export async function source(text) {
  const folder = process.env.PIECES;
  while (readdirSync(folder).filter((name) => statSync(folder + '/' + name).mtimeMs > 0).length < 3)
    await new Promise((resolve) => setTimeout(resolve, 20));
  return text;
}`;

test.skipIf(availableParallelism() < 2)('the command does so where it has a second core', async () => {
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

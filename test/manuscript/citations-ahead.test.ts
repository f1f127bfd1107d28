// citeproc works beside the reader, on each part of its job as that becomes known.
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { afterEach, expect, test, vi } from 'vitest';
import { bundledStyle } from '../../src/manuscript/citations/bundled-styles.js';
import { HeadStart } from '../../src/manuscript/citations/head-start.js';
import { loadWithPlaces } from '../../src/manuscript/load.js';
import { citedBook } from '../support/cited-book.js';
import { folderWith } from '../support/folder.js';
import { ROOT } from '../support/needs.js';

afterEach(() => vi.restoreAllMocks());

/** What the thread is sent while a book is read. */
async function sentFor(path, cwd, memo) {
  const post = vi.spyOn(Worker.prototype, 'postMessage').mockClear();
  await loadWithPlaces(path, { cwd }, memo);
  return post.mock.calls.map(([request]) => request);
}

const inNotes = (csl) => ({
  ...citedBook(30),
  'codexis.yaml': `bibliography: refs.bib\ncsl: ${csl}\nnocite: "@w9"\n`,
  'book.md': `# One

A[^a] [@w3] b^[See @w4.] \`[@w8]\` [[@w7]]{only=print}.

# Two

C [@w5; @nobody] d[^b] [@w3].

[^b]: As [@w6, p. 2] has it.
[^a]: [@w1]
`,
});

test.each([
  ['the technical fixture', () => [join(ROOT, 'fixtures/technical'), ROOT]],
  ['a numbered style with citations in notes', () => ['book.md', folderWith(inNotes('ieee'))]],
  ['a note style', () => ['book.md', folderWith(inNotes('chicago-notes'))]],
])('in %s, nothing is left to format when the last section has been read', async (_, book) => {
  const [{ choice }, { works }, ...rest] = await sentFor(...book());
  const { format: job } = rest.pop();
  expect(job.citations.length).toBeGreaterThan(2);
  expect({ ...choice, works, citations: rest.flatMap(({ citations }) => citations) }).toEqual(job);
});

test('citeproc is not started for a book whose citations are in the cache', async () => {
  const kept = new Map();
  const memo = { get: async (key) => kept.get(key), set: async (key, bytes) => void kept.set(key, bytes) };
  const cwd = folderWith(inNotes('ieee'));
  expect(await sentFor('book.md', cwd, memo)).not.toEqual([]);
  expect(await sentFor('book.md', cwd, memo)).toEqual([]);
});

test('a head start is used only for the job that it leads to, and changes no result', async () => {
  const { format: job } = (await sentFor('book.md', folderWith(inNotes('chicago-notes')))).at(-1);
  const { style, lang, works, citations } = job;
  const started = (...parts) => {
    const start = new HeadStart({ style, lang });
    for (const part of parts) start.add(part);
    return start;
  };
  const half = started({ works }, { citations: citations.slice(0, 2) });
  expect(half.leadsTo(job)).toBe(true);
  expect(half.leadsTo({ ...job, style: bundledStyle('ieee') })).toBe(false);
  expect(half.leadsTo({ ...job, works: works.toReversed() })).toBe(false);
  expect(half.leadsTo({ ...job, citations: citations.slice(1) })).toBe(false);
  expect(half.finish(job)).toEqual(started().finish(job));
});

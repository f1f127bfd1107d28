// A disk that ignores letter case, as on Windows and macOS, is faked: `realpath` finds a name in any case.
import { expect, test, vi } from 'vitest';
import { loadManuscript } from '../../src/manuscript/load.js';
import { folderWith } from '../support/folder.js';
import { titlesOf } from '../support/outcome.js';
import { preparedBook, read } from '../support/read.js';

vi.mock('node:fs', async (original) => {
  const fs = await original();
  const { basename, dirname, join } = await import('node:path');
  function native(path) {
    const names = fs.existsSync(dirname(path)) ? fs.readdirSync(dirname(path)) : [];
    const name = names.find((one) => one.toLowerCase() === basename(path).toLowerCase());
    return fs.realpathSync.native(name ? join(dirname(path), name) : path);
  }
  return { ...fs, realpathSync: Object.assign((path) => fs.realpathSync(path), { native }) };
});

const CHAPTERS = { 'ebb.md': '# Ebb\n\nOut.', 'flood.md': '# Flood\n\nIn.' };

test.each([
  [{ 'summary.md': '# Summary\n\n- [Flood](flood.md)' }, ['Ebb', 'Flood', 'Summary']],
  [{ 'book.txt': 'flood.md' }, ['Ebb', 'Flood']],
  [{ 'codexis.yaml': 'chapters: [Flood.md, "*.md"]' }, ['Flood', 'Ebb']],
  [{ 'readme.md': '# Start\n\nText.', 'SUMMARY.md': '- [A](readme.md)\n- [B](ebb.md)' }, ['Start', 'Ebb']],
])('%j gives each chapter once', async (files, titles) => {
  expect(titlesOf(await preparedBook({ ...CHAPTERS, ...files }))).toEqual(titles);
});

test('a chapter that is listed in two spellings is reported', async () => {
  const { prepared, diagnostics } = await read({ ...CHAPTERS, 'codexis.yaml': 'chapters: [ebb.md, EBB.md]' });
  expect(titlesOf(prepared)).toEqual(['Ebb']);
  expect(diagnostics).toMatchObject([{ code: 'skipped-entry' }]);
});

test('settings apply to a lone file that they list in another spelling', async () => {
  const cwd = folderWith({ ...CHAPTERS, 'codexis.yaml': 'title: Tides\nchapters: [Ebb.md]' });
  expect((await loadManuscript('ebb.md', { cwd })).prepared.book.metadata.title).toBe('Tides');
});

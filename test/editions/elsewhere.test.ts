// Editions in the library, on a queue, in containers and in the preview.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { build, buildEditions, listEditions, loadBook } from '../../src/index.js';
import { previewing } from '../preview/previewing.js';
import { folderWith } from '../support/folder.js';
import { describeWith } from '../support/needs.js';
import { farm } from '../support/queue.js';
import { eventually } from '../support/running.js';

const FILES = {
  'codexis.yaml': `title: Salt
isbn: 978-0-00-000001-9
editions:
  kobo: { formats: [epub, html], store: kobo }
  Key: { formats: html, isbn: none }
`,
  'a.md': '# One\n\nSum. [Tap.]{only=ebook} [Answer.]{only=key}',
};

test('the library lists, reads and builds editions', async () => {
  const cwd = folderWith(FILES);
  expect((await listEditions('a.md', { cwd })).editions).toEqual([
    { name: 'kobo', formats: ['epub', 'html'], store: 'kobo', isbn: '978-0-00-000001-9' },
    { name: 'key', formats: ['html'] },
  ]);
  const { book } = await loadBook('a.md', { cwd, edition: 'key', format: 'epub' });
  expect(book.sections[0].blocks[0].inlines).toEqual([{ kind: 'text', text: 'Sum. Tap. Answer.' }]);
  const results = await buildEditions('a.md', { cwd, formats: ['html'] });
  expect(results.map(({ formats }) => formats.html.path)).toEqual(['a-kobo.html', 'a-key.html']);
  expect(readFileSync(join(cwd, 'dist/a-key.html'), 'utf8')).toContain('Sum. Answer.');

  await expect(buildEditions('a.md', { cwd, editions: ['nook'] })).rejects.toThrow(RangeError);
  await expect(build('a.md', { cwd, edition: '../a' })).rejects.toThrow(RangeError);
  expect((await build('a.md', { cwd, edition: 'nook' })).diagnostics).toMatchObject([
    { code: 'unknown-edition' },
  ]);
});

describeWith(['redis-server', 'bwrap'], 'editions', () => {
  test('are the same files on a queue and in containers as they are here', async () => {
    const { worker, build: queued, buildLocally } = await farm({ files: FILES });
    await worker();
    const hashes = ({ books }) =>
      books.flatMap(({ formats }) => Object.values(formats).map(({ path, sha256 }) => `${path} ${sha256}`));
    const here = hashes(await buildLocally('a.md --edition all'));
    expect(here.join()).toMatch(/^a-kobo.epub \w+,a-kobo.html \w+,a-kobo.cover.jpg \w+,a-key.html \w+$/);
    expect(hashes(await queued('a.md --edition all'))).toEqual(here);
    expect(hashes(await buildLocally('a.md --edition all --isolate'))).toEqual(here);
  });
});

test("the preview shows an edition's pages and its ebook, each with its own text", async () => {
  const { url } = await previewing(FILES, ['--port', '0', '--edition', 'key']);
  const pages = await eventually(async () => {
    const response = await fetch(`${url}pages/pdf`, { method: 'POST', body: JSON.stringify({ id: 'one' }) });
    expect(response.status).toBe(200);
    return (await response.json()).pages;
  });
  expect(pages.map(({ text }) => text).join()).toMatch(/Sum\. Answer\./i);
  expect(await (await fetch(`${url}ebook/section-001.xhtml`)).text()).toMatch(/Tap\. Answer\./);
});

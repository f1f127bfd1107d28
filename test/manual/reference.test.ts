import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { folderWith } from '../support/folder.js';
import { ROOT } from '../support/needs.js';
import { read } from '../support/read.js';
import { examplesOf } from './examples.js';

/** An example stands alone, without the files, editions and places that it names. */
const ABSENT = ['missing-file', 'missing-image', 'unknown-condition', 'bad-bibliography', 'unknown-citation'];

const CHAPTER = '# One\n\nText.\n';

/** The smallest book that an example can be part of. */
function bookWith({ language, text }, page) {
  if (language !== 'yaml') return { 'book.md': `${text}\n${CHAPTER}` };
  const isTheme = page === 'theme-files.md' || text.startsWith('styles:');
  const settings = isTheme
    ? { 'codexis.yaml': 'theme: mine.yaml', 'mine.yaml': text }
    : { 'codexis.yaml': text };
  return { ...settings, 'book.md': CHAPTER };
}

const EXAMPLES = readdirSync(join(ROOT, 'docs'))
  .filter((page) => page.endsWith('.md'))
  .flatMap((page) =>
    examplesOf(`docs/${page}`)
      .filter(({ language }) => ['markdown', 'latex', 'html', 'yaml'].includes(language))
      .map((example) => [page, example.text.split('\n')[0], bookWith(example, page)]),
  );

test.each(EXAMPLES)(
  'the example in %s that starts "%s" is read without a complaint',
  async (_, __, files) => {
    const { diagnostics } = await read(files, { draft: true });
    expect(diagnostics.filter(({ severity, code }) => severity !== 'info' && !ABSENT.includes(code))).toEqual(
      [],
    );
  },
);

test("the library's examples run", async () => {
  const library = pathToFileURL(join(ROOT, 'lib/index.js'));
  const cwd = folderWith({
    'manuscript.md': `---\ntitle: Ebb\n---\n${CHAPTER}`,
    'codexis.yaml': 'editions: { kindle: { formats: [epub] } }',
  });
  const lastLines = [];
  for (const { text } of examplesOf('docs/library.md').filter(({ language }) => language === 'js')) {
    writeFileSync(join(cwd, 'example.mjs'), text.replace("'codexis'", `'${library}'`));
    const env = { NO_COLOR: '1', FORCE_COLOR: undefined };
    lastLines.push((await execa(process.execPath, ['example.mjs'], { cwd, env, lines: true })).stdout.at(-1));
  }
  expect(lastLines).toEqual([expect.stringMatching(/^\d+$/), 'kindle built', 'built', 'Ebb 1 []']);
});

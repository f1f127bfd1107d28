import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { unzip } from '../support/judges.js';

const SETTINGS = `title: Salt
author: A. Writer
lang: en
description: A tide goes out.
scene-break: wave
series: { name: The Harbour Books, number: 2 }
editions:
  kindle: { formats: [epub], store: kdp, isbn: 978-0-00-000001-9 }
  apple: { formats: epub, store: apple, isbn: 978-0-00-000002-6, chapters: [a.md, extra.md] }
  paperback: { formats: [print], store: kdp, isbn: 978-0-00-000003-3, trim: 5x8 }
chapters: [a.md]
`;
const TEXT = `# One

Since $x^2$, read [on](https://www.amazon.com/dp/B0){apple="https://books.apple.com/book/id1"}.

![A buoy](a.svg)

> [!WARNING]
> Mind the tide.
`;

function book(settings = SETTINGS, text = TEXT) {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90"><circle r="40"/></svg>';
  const files = { 'codexis.yaml': settings, 'a.md': text, 'extra.md': '# Extra\n\nMore.', 'a.svg': svg };
  const cwd = folderWith(
    Object.fromEntries(Object.entries(files).map(([name, one]) => [`salt/${name}`, one])),
  );
  const run = async (command, ...flags) => {
    const done = await codexis([command, 'salt', '--json', '--cache-dir', 'cache', ...flags], {
      cwd,
      env: { CODEXIS_EPUBCHECK: 'absent' },
    });
    return { ...done, json: done.stdout && JSON.parse(done.stdout) };
  };
  const entries = (name) => unzip(join(cwd, 'dist', name));
  const textOf = (name, pattern = /\.(xhtml|opf)$/) =>
    [...entries(name)].flatMap(([entry, bytes]) => (pattern.test(entry) ? String(bytes) : [])).join('\n');
  return { cwd, run, entries, textOf };
}

const statuses = (formats) => Object.entries(formats).map(([name, { status }]) => `${name} ${status}`);

describe('build --edition', () => {
  test('all makes each edition for its store, and then finds them in the cache', async () => {
    const { cwd, run, entries, textOf } = book();
    const { exitCode, json } = await run('build', '--edition', 'all', '--strict');
    expect(exitCode).toBe(0);
    expect(json.map(({ edition }) => edition)).toEqual(['kindle', 'apple', 'paperback']);
    expect(readdirSync(join(cwd, 'dist')).join(' ')).toBe(
      [
        'apple.cover.jpg',
        'apple.epub',
        'apple.result.json',
        'kindle.cover.jpg',
        'kindle.epub',
        'kindle.result.json',
        'paperback.print.pdf',
        'paperback.result.json',
      ]
        .map((name) => `salt-${name}`)
        .join(' '),
    );
    const [kindle, apple] = [textOf('salt-kindle.epub'), textOf('salt-apple.epub')];
    for (const part of ['urn:isbn:9780000000019', 'amazon.com', 'doc-notice']) expect(kindle).toContain(part);
    expect(kindle).not.toMatch(/<math|svg|books\.apple|Extra|ibooks/);
    expect(textOf('salt-kindle.epub', /css$/)).toMatch(
      /^(?![\s\S]*image\/svg)[\s\S]*url\("images\/\w+\.png"\)/,
    );
    expect(kindle).toMatch(/<img [^>]*alt="x\^2"/);
    for (const part of [
      'urn:isbn:9780000000026',
      'books.apple.com',
      'Extra',
      '<math',
      '.svg',
      'specified-fonts">true',
    ])
      expect(apple).toContain(part);
    expect(apple).not.toContain('amazon');
    expect(apple).toMatch(/belongs-to-collection[^>]*>The Harbour Books<[\s\S]*group-position">2</);
    expect(entries('salt-apple.epub').has('META-INF/com.apple.ibooks.display-options.xml')).toBe(true);
    const { format, space, width } = await sharp(join(cwd, 'dist/salt-apple.cover.jpg')).metadata();
    expect([format, space, width >= 1400]).toEqual(['jpeg', 'srgb', true]);

    writeFileSync(join(cwd, 'salt/codexis.yaml'), SETTINGS.replace('000001-9', '000004-0'));
    const again = await run('build', '--edition', 'kindle,apple');
    expect(again.json.map(({ formats }) => formats.epub.cached)).toEqual([false, true]);
    expect(textOf('salt-kindle.epub')).toContain('urn:isbn:9780000000040');
  });

  test("one edition's failure costs no other", async () => {
    const broken = `editions:\n  a: { trimm: 5x8 }\n  b: { formats: [epup] }\n  c: { chapters: [no.md] }\n  d: { formats: html }\n`;
    const { exitCode, json, stderr } = await book(broken).run('build', '--edition', 'all');
    expect(json.map(({ status }) => status)).toEqual(['failed', 'failed', 'failed', 'built']);
    expect(stderr).toMatch(/codexis.yaml:2: error: There is no setting "trimm"/);
    expect(stderr).toMatch(/salt \(b\): error: .*no format called "epup"/);
    expect(exitCode).toBe(3);
  });

  test('an error in the text of one format costs no other', async () => {
    const { json } = await book('', '# One\n\nA. ![B](no.png){only=epub}').run('build', '-f', 'epub,html');
    expect(statuses(json.formats)).toEqual(['epub failed', 'html built']);
  });

  test('refuses an edition that the book does not have, but takes a profile that its text names', async () => {
    const { run, cwd } = book(SETTINGS, 'A [ANSWER]{.content-visible when-profile="teacher"}');
    const { exitCode, stderr } = await run('build', '--edition', 'aple');
    expect([exitCode, stderr]).toEqual([
      2,
      'error: The book has no edition called "aple". Did you mean "apple"?',
    ]);
    expect((await run('build', '--edition', 'teacher', '-f', 'html', '--strict')).json.status).toBe('built');
    expect(readFileSync(join(cwd, 'dist/salt-teacher.html'), 'utf8')).toContain('ANSWER');
  });

  test("marks the printed pages in an EPUB whose text is not the paperback's", async () => {
    const words = (chapter) =>
      Array.from({ length: 60 }, (_, at) => `Line ${chapter}-${at} of the tide table.`).join('\n\n');
    const text = (extra) =>
      `${extra('# Welcome {only=ebook}\n\nHello.')}\n\n# One\n\n${extra('::: ebook-only\nTap.\n\nTap.\n:::')}\n\n${words(1)}\n\n# Two\n\n${words(2)}`;
    const markers = async (extra) => {
      const { run, textOf } = book('epub: { page-list: true }\nchapters: [a.md]', text(extra));
      await run('build', '-f', 'epub');
      return [...textOf('salt.epub', /section/).matchAll(/id="page-(\d+)"[\s\S]*?(Line \S+)/g)].map((found) =>
        found.slice(1),
      );
    };
    const plain = await markers(() => '');
    expect(plain.length).toBeGreaterThan(3);
    expect(await markers((added) => added)).toEqual(plain);
  });
});

describe('check --edition', () => {
  const codes = ({ diagnostics }) =>
    diagnostics.map(({ code }) => code).filter((code) => /isbn|rival/.test(code));

  test('judges each edition for its own store', async () => {
    const settings = SETTINGS.replace('000003-3', '000001-9');
    const { json } = await book(settings, '# One\n\nRead\n[on](https://amzn.to/x).').run(
      'check',
      '--edition',
      'kindle,apple',
    );
    expect(json.map((result) => [result.edition, result.stores, result.status, codes(result)])).toEqual([
      ['kindle', ['kdp'], 'failed', ['duplicate-isbn']],
      ['apple', ['apple'], 'passed', ['rival-link']],
    ]);
    expect(json[1].diagnostics.find(({ code }) => code === 'rival-link').line).toBe(4);
  });
});

import { createServer } from 'node:http';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { download } from '../../src/manuscript/project/download.js';
import { placesOf, proseOf } from '../support/outcome.js';
import { preparedBook, read } from '../support/read.js';

const svg = (width, inside = '') =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="4">${inside}</svg>`;
const widthsOf = ({ book }) =>
  Object.values(book.images)
    .map(({ width }) => width)
    .sort();

test.each([
  ['beside the file that names it', '![x](p.svg)', { 'c/p.svg': svg(1), 'p.svg': svg(2) }],
  ['percent-encoded', '![x](my%20p%C3%A9.svg)', { 'c/my pé.svg': svg(1) }],
  ['with spaces', '![x](<my p.svg>)', { 'c/my p.svg': svg(1) }],
  ['with a percent sign', '![x](100%.svg)', { 'c/100%.svg': svg(1) }],
  ['with a query', '![x](p.svg?raw=true#top)', { 'c/p.svg': svg(1) }],
  ['stored as macOS stores it', '![x](é.svg)', { 'c/e\u0301.svg': svg(1) }],
  ['with backslashes', '![x](i\\p.svg)', { 'c/i/p.svg': svg(1) }],
  ['from the top, with a slash', '![x](/i/p.svg)', { 'i/p.svg': svg(1) }],
  ['from the top, as pandoc has it', '![x](i/p.svg)', { 'i/p.svg': svg(1) }],
  ['embedded by name', '![[p.svg]]', { 'z/p.svg': svg(1), 'a/b/p.svg': svg(2) }],
  ['by name in a vault', '![x](p.svg)', { 'z/p.svg': svg(1), '.obsidian/app.json': '' }],
  ['in base64', `![x](data:image/svg+xml;base64,${btoa(svg(1))})`, {}],
  ['percent-encoded in a data: URI', `![x](data:image/svg+xml,${encodeURIComponent(svg(1))})`, {}],
])('an image is found %s', async (_, text, files) => {
  const prepared = await preparedBook({ 'c/a.md': text, ...files });
  expect(widthsOf(prepared)).toEqual([1]);
  expect(Object.keys(prepared.assets)).toEqual(Object.keys(prepared.book.images));
});

test('one name in two folders is two images, and one file under two names is one', async () => {
  const text = '![x](p.svg) ![x](q.svg)';
  const files = {
    'a/a.md': text,
    'b/b.md': text,
    'a/p.svg': svg(1),
    'b/p.svg': svg(2),
    'a/q.svg': svg(3),
    'b/q.svg': svg(3),
  };
  expect(widthsOf(await preparedBook(files))).toEqual([1, 2, 3]);
});

test("another chapter's image does not stand in for a missing one", async () => {
  expect(placesOf(await read({ 'a/a.md': '![x](p.svg)', 'b/p.svg': svg(1), 'p.svg': svg(1) }))).toEqual([
    'a/a.md:1 missing-image',
  ]);
});

test('a missing image is reported once, with every place and a near name', async () => {
  const { diagnostics } = await read({ 'a.md': '![x](Map.svg)\n\n![x](Map.svg)', 'map.svg': svg(1) });
  expect(diagnostics).toMatchObject([
    { code: 'missing-image', line: 1, hint: 'Did you mean "map.svg"?', repeats: [{ line: 3 }] },
  ]);
});

test('a file that is no image is an error, and an SVG that loses something a warning', async () => {
  const manuscript = await read({
    'a.md': '![x](a.png)\n\n![x](b.svg)',
    'a.png': 'text',
    'b.svg': svg(1, '<image href="../photo.png"/>'),
  });
  expect(placesOf(manuscript)).toEqual(['a.md:1 bad-image', 'a.md:3 svg-cleaned']);
  expect(manuscript.diagnostics[1].message).toContain('photo.png');
});

test('the cover is an image of the book', async () => {
  const { book } = await preparedBook({
    'codexis.yaml': 'cover: art/c.svg',
    'a.md': 'Text.',
    'art/c.svg': svg(7),
  });
  expect(book.images[book.metadata.cover].width).toBe(7);
  expect(placesOf(await read({ 'codexis.yaml': '\ncover-image: c.png', 'a.md': 'Text.' }))).toEqual([
    'codexis.yaml:2 missing-image',
  ]);
});

describe('remote images', () => {
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    if (url.startsWith('/p.svg')) response.end(svg(1));
    else if (url === '/moved') response.writeHead(302, { location: '/p.svg' }).end();
    else if (url === '/page') response.end('<!doctype html><p>Sign in');
    else if (url === '/large') response.write(Buffer.alloc(2000));
    else if (url === '/slow') response.write('<svg');
    else response.writeHead(404).end();
  });
  const at = (path) => `http://127.0.0.1:${server.address().port}${path}`;
  beforeAll(() => new Promise((listening) => server.listen(0, '127.0.0.1', listening)));
  afterAll(() => void server.close().closeAllConnections());

  test('are not asked for without leave, and the alt text stands in', async () => {
    const manuscript = await read(`See ![the badge](${at('/p.svg?unasked')}).`);
    expect(placesOf(manuscript)).toEqual(['book.md:1 remote-image']);
    expect([proseOf(manuscript.prepared), manuscript.volatile]).toEqual(['See the badge.', false]);
    expect(requests).not.toContain('/p.svg?unasked');
  });

  test('are downloaded once', async () => {
    const manuscript = await read(`![x](${at('/moved')})\n\n![x](${at('/moved')})`, { allowRemote: true });
    expect([widthsOf(manuscript.prepared), manuscript.volatile]).toEqual([[1], true]);
    expect(requests.filter((url) => url === '/moved')).toHaveLength(1);
  });

  test('past the thousandth are left out, and the book is still made', async () => {
    const images = Array.from({ length: 1001 }, (_, index) => `![x](${at(`/p.svg?${index}`)})`);
    const manuscript = await read(images.join('\n\n'), { allowRemote: true });
    expect(placesOf(manuscript)).toEqual(['book.md:2001 remote-image']);
    expect(manuscript.prepared).toBeDefined();
  });

  test.each([
    ['/gone', '404'],
    ['/page', 'cannot be used as an image'],
  ])('warn about %s', async (path, reason) => {
    const { diagnostics, volatile } = await read(`![x](${at(path)})`, { allowRemote: true });
    expect(diagnostics).toMatchObject([{ code: 'remote-image', message: expect.stringContaining(reason) }]);
    expect(volatile).toBe(true);
  });

  test.each([
    ['/large', 30, 'larger'],
    ['/slow', 0.2, 'longer'],
  ])('stop at the limit: %s', async (path, downloadSeconds, reason) => {
    expect((await download(at(path), { downloadBytes: 1000, downloadSeconds })).problem).toContain(reason);
  });
});

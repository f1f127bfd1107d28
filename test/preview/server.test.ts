import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listen } from '../../src/preview/preview.js';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { describeWith } from '../support/needs.js';
import { plainPicture } from '../support/pdf.js';
import { eventually } from '../support/running.js';
import { previewing, prose } from './previewing.js';

/** Unlike `fetch`, it sends the path and the Host as they are given. */
async function statusOf(url, path, headers = {}, method = 'GET') {
  const [response] = await once(get(url, { path, headers, method }), 'response');
  response.destroy();
  return response.statusCode;
}

const ask = (url, goal, format = 'pdf') =>
  fetch(`${url}pages/${format}`, { method: 'POST', body: JSON.stringify(goal) });

const spread = (url, goal, format?) =>
  eventually(async () => {
    const response = await ask(url, goal, format);
    expect(response.status).toBe(200);
    return response.json();
  });

const textAt = async (url, goal) => (await spread(url, goal)).pages.map(({ text }) => text).join(' ');

test('it listens on the loopback address alone', async () => {
  const { server } = await listen(0);
  expect(server.address()).toMatchObject({ address: '127.0.0.1' });
  server.close();
});

test('a foreign Host or Origin is refused on every route', async () => {
  const { url } = await previewing({ '1.md': '# One' });
  const { host, port } = new URL(url);
  await spread(url, { page: 0 });
  const foreign = [
    { host: `example.org:${port}` },
    { host: `localhost.example.org:${port}` },
    { host: 'example.org', origin: 'http://example.org' },
    { origin: 'http://example.org' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
  ];
  for (const route of [
    'GET /',
    'GET /notices',
    'GET /ebook/style.css',
    'POST /pages/pdf',
    'POST /downloads/html',
    'POST /check',
    'POST /design/save',
  ]) {
    const [method, path] = route.split(' ');
    for (const headers of foreign) expect(await statusOf(url, path, headers, method)).toBe(403);
  }
  for (const headers of [{}, { host: `localhost:${port}` }, { origin: `http://${host}` }]) {
    expect(await statusOf(url, '/', headers)).toBe(200);
  }
});

test('only its own page can change the design', async () => {
  const { url, cwd } = await previewing({ '1.md': '# One' });
  await spread(url, { page: 0 });
  const origin = new URL(url).origin;
  const own = { origin, 'sec-fetch-site': 'same-origin' };
  const post = async (action, body, headers = own) =>
    (await fetch(`${url}design/${action}`, { method: 'POST', body: JSON.stringify(body), headers })).status;
  const choice = { key: 'trim', value: 'a5' };
  for (const headers of [{}, { origin }, { ...own, 'sec-fetch-site': 'same-site' }])
    expect(await post('choice', choice, headers)).toBe(403);
  expect(await post('choice', choice)).toBe(200);
  expect(await post('save', { revision: 'a guess' })).toBe(409);
  expect(readdirSync(join(cwd, 'book'))).toEqual(['1.md']);
});

test('a place outlasts an earlier chapter together with a new title or new numbers', async () => {
  const nouns = ['Gull', 'Wave', 'Tide'];
  const book = (titles, texts) =>
    titles.map((title, at) => `# ${title}\n\n${prose(texts[at], 20)}`).join('\n\n');
  const numbered = (texts) =>
    book(
      texts.map((_, at) => `Chapter ${at + 1}`),
      texts,
    );
  const { url, save } = await previewing({ '1.md': numbered(nouns) });
  const start = await spread(url, { id: 'chapter-3' });
  const places = [start.place, (await spread(url, { page: start.focus + 1 })).place];
  const focused = ({ pages, focus }) => pages.find(({ index }) => index === focus).text;
  const words = focused(await spread(url, { place: places[1] }));
  for (const [text, last] of [
    [numbered(['Mist', ...nouns]), 'Chapter 4'],
    [book(['Mist', 'Rain', 'One', 'Two', 'Retitled'], ['Mist', 'Rain', ...nouns]), 'Retitled'],
  ]) {
    save('1.md', text);
    await eventually(async () => expect((await spread(url, { page: 0 })).contents.at(-1).title).toBe(last));
    expect(focused(await spread(url, { place: places[0] }))).toMatch(/Tide 1 came/i);
    expect(focused(await spread(url, { place: places[1] }))).toBe(words);
  }
});

test('a search ignores capitals, accents and the shape of quotes, and its places lead to the words', async () => {
  const { url } = await previewing({ '1.md': `# One\n\n${prose('Tide', 30)}\n\nAt *Zoë's* café (closed).` });
  await spread(url, { page: 0 });
  const find = new URLSearchParams({ find: "zoe's CAFE (" });
  const { count, matches } = await (await fetch(`${url}search?${find}`)).json();
  expect([count, matches[0].words]).toEqual([1, 'Zoë’s café (']);
  const body = JSON.stringify({ place: matches[0].place });
  const { pages, focus } = await (await fetch(`${url}pages/pdf?${find}`, { method: 'POST', body })).json();
  const { text, found } = pages.find(({ index }) => index === focus);
  expect(text).toContain('café');
  expect(found.length).toBeGreaterThan(0);
});

test('it serves the book, and nothing that lies beside it', async () => {
  const picture = await plainPicture(60, 30);
  const { url, path } = await previewing({
    '1.md': '# One\n\n![Red](used.png)',
    'used.png': picture,
    'unused.png': await plainPicture(30, 30),
    'diary.txt': 'Private.',
  });
  const { pages } = await spread(url, { id: 'one' });
  const [, image] = /<image [^>]*href="([^"]+)"/.exec(pages.map(({ svg }) => svg).join(''));
  const response = await fetch(url + image);
  expect([response.status, response.headers.get('content-type')]).toEqual([200, 'image/png']);
  expect(response.headers.get('content-security-policy')).toContain("script-src 'none'");
  expect(response.headers.get('cross-origin-resource-policy')).toBe('same-origin');

  const names = [
    '1.md',
    'diary.txt',
    'unused.png',
    'book/diary.txt',
    '../diary.txt',
    '..%2Fpackage.json',
    '__proto__',
  ];
  for (const folder of ['', '/ebook', '/ebook/images', '/ebook/fonts', '/pages/images', '/downloads']) {
    for (const name of [...names, path('diary.txt'), 'cli.js', '%00', '%zz']) {
      expect(await statusOf(url, `${folder}/${name}`), `${folder}/${name}`).toBe(404);
    }
  }
  expect((await ask(url, { page: 'first' })).status).toBe(400);
});

test('its pages are those of the files that it builds, and it writes nothing beside the book', async () => {
  const { url, cwd } = await previewing({
    'codexis.yaml': 'title: Tides\ncover-image: front.png',
    'front.png': await plainPicture(600, 900),
    '1.md': `# One\n\n${prose('Tide', 20)}\n\n# Two\n\nThe end.`,
  });
  for (const format of ['pdf', 'print']) {
    const built = await (await fetch(`${url}downloads/${format}`, { method: 'POST' })).json();
    expect((await spread(url, { page: 0 }, format)).pageCount).toBe(built.pages);
  }
  expect(readdirSync(cwd, { recursive: true })).toHaveLength(4);
});

test('a place outlasts new text before it, a renamed chapter, a new trim and the loss of its own words', async () => {
  const { url, save } = await previewing({ '1.md': '# One', '2.md': `# Two\n\n${prose('Tide', 60)}` });
  const start = await spread(url, { id: 'two' });
  const { place, pages, focus } = await spread(url, { page: start.focus + 4 });
  const [tide] = /Tide \d+/.exec(place.quote.replace(/Tide/, 'Tide ')) ?? /Tide \d+/.exec(pages.at(-1).text);
  const moved = async (check) => {
    await eventually(async () => check(await spread(url, { place })));
    expect(await textAt(url, { place })).toContain(`${tide} `);
  };
  save('1.md', `# One\n\n${prose('Gull', 30)}`);
  await moved((now) => expect(now.focus).toBeGreaterThan(focus));
  save('2.md', `# Second\n\n${prose('Wave', 25)}\n\n${prose('Tide', 60)}`);
  await moved((now) => expect(now.contents.at(-1).title).toBe('Second'));
  save('codexis.yaml', 'trim: a4');
  await moved((now) => expect(now.trim.width).toBeCloseTo(595, 0));
  save('2.md', '# Second\n\nAll cut.');
  await eventually(async () => expect(await textAt(url, { place })).toContain('All cut.'));
});

describeWith(['pgrep'], 'a typesetter', () => {
  const typesetterOf = (pid) => Number(execFileSync('pgrep', ['-P', String(pid), '-f', 'proofer']));
  const isRunning = (pid) => {
    try {
      return process.kill(pid, 0);
    } catch {
      return false;
    }
  };

  test('that is stuck holds up neither the server, nor the next save, nor Ctrl-C', async () => {
    const { url, pid, save, interrupt } = await previewing({ '1.md': '# One\n\nDraft.' });
    await spread(url, { id: 'one' });
    // A page can be served before the files are watched, but a save shows only after.
    save('1.md', '# One\n\nFirst.');
    await eventually(async () => expect(await textAt(url, { id: 'one' })).toContain('First.'));
    process.kill(typesetterOf(pid), 'SIGSTOP');
    expect((await fetch(url)).status).toBe(200);
    save('1.md', '# One\n\nSecond.');
    await eventually(async () => expect(await textAt(url, { id: 'one' })).toContain('Second.'));

    const stuck = typesetterOf(pid);
    process.kill(stuck, 'SIGSTOP');
    expect((await interrupt()).exitCode).toBe(130);
    await eventually(() => expect(isRunning(stuck)).toBe(false));
  });

  test('that dies is replaced', async () => {
    const { url, pid } = await previewing({ '1.md': '# One\n\nFirst.' });
    await spread(url, { id: 'one' });
    process.kill(typesetterOf(pid), 'SIGKILL');
    expect(await textAt(url, { id: 'one' })).toContain('First.');
  });
});

test.each([
  ['--max-memory', '5'],
  ['--timeout', '0.001'],
])('a book that passes %s is reported', async (flag, limit) => {
  const { printed, url } = await previewing({ '1.md': '# One' }, ['--port', '0', flag, limit]);
  await eventually(() => expect(printed.stderr).toContain(`hint: Raise ${flag}.`));
  expect((await fetch(url)).status).toBe(200);
});

test('a missing manuscript, a bad port and a port in use each end it with one clear message', async () => {
  const cwd = folderWith();
  writeFileSync(join(cwd, 'story.md'), '# One');
  const { server, url } = await listen(0);
  for (const [args, exitCode, message] of [
    [['stroy.md'], 1, /stroy\.md does not exist.*story\.md/s],
    [['story.md', '--port', '70000'], 2, /from 0 to 65535/],
    [
      ['story.md', '--port', new URL(url).port],
      2,
      /^error: Cannot listen on port \d+: address already in use/,
    ],
  ]) {
    const ended = await codexis(['preview', ...args], { cwd });
    expect(ended).toMatchObject({ exitCode, stdout: '', stderr: expect.stringMatching(message) });
  }
  server.close();
});

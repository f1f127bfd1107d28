import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../support/folder.js';
import { plainPicture } from '../support/pdf.js';
import { eventually, running } from '../support/running.js';

function watching(files, args) {
  const cwd = folderWith(files);
  const path = (name) => join(cwd, name);
  return {
    ...running(['build', ...args, '--formats', 'html', '--watch'], { cwd }),
    path,
    save: (name, content) => writeFileSync(path(name), content),
    shows: (output, text) => eventually(() => expect(readFileSync(path(output), 'utf8')).toContain(text)),
  };
}

test('builds again after a save, a save by rename, a new chapter and new settings', async () => {
  const { path, save, shows, interrupt } = watching({ 'book/1.md': '# One\n\nFirst.' }, ['book']);
  await shows('dist/book.html', 'First.');
  save('book/1.md', '# One\n\nSecond.');
  await shows('dist/book.html', 'Second.');
  for (const word of ['Third.', 'Fourth.']) {
    save('book/.1.md.swap', `# One\n\n${word}`);
    renameSync(path('book/.1.md.swap'), path('book/1.md'));
    await shows('dist/book.html', word);
  }
  mkdirSync(path('book/later'));
  save('book/later/2.md', '# Two\n\nFifth.');
  await shows('dist/book.html', 'Fifth.');
  save('book/codexis.yaml', 'title: The Salt Road');
  await shows('dist/book.html', 'The Salt Road');
  expect((await interrupt()).exitCode).toBe(130);
});

test('outlasts an error, and sees a missing image arrive in a new folder', async () => {
  const { path, save, shows, printed } = watching({ 'a.md': '# One\n\n![A map](art/maps/m.png)' }, ['a.md']);
  await eventually(() => expect(printed.stderr).toMatch(/a\.md:3: error.*Waiting for a change/s));
  mkdirSync(path('art/maps'), { recursive: true });
  save('art/maps/m.png', await plainPicture(60, 30));
  await shows('dist/a.html', 'alt="A map"');
});

test('follows a link to its file, and a folder that is removed and made again', async () => {
  const { path, save, shows, printed } = watching({ 'book/1.md': '# One', 'b.md': '# Two\n\nLinked.' }, [
    'book',
    '--root=.',
  ]);
  symlinkSync(path('b.md'), path('book/2.md'));
  await shows('dist/book.html', 'Linked.');
  save('b.md', '# Two\n\nEdited.');
  await shows('dist/book.html', 'Edited.');
  rmSync(path('book'), { recursive: true });
  await eventually(() => expect(printed.stderr).toContain('does not exist'));
  mkdirSync(path('book'));
  save('book/1.md', '# One\n\nAnew.');
  await shows('dist/book.html', 'Anew.');
});

test('ends on the last of many quick saves, in each of several books', async () => {
  const { save, shows } = watching({ 'a.md': '# A', 'b.md': '# B\n\nStart.' }, ['a.md', 'b.md']);
  await shows('dist/b.html', 'Start.');
  for (let draft = 1; draft <= 20; draft++) {
    save(draft % 2 ? 'a.md' : 'b.md', `# Book\n\nDraft ${draft}.`);
    await new Promise((resolve) => setTimeout(resolve, draft * 3));
  }
  await shows('dist/a.html', 'Draft 19.');
  await shows('dist/b.html', 'Draft 20.');
});

test('its own output, and a save that changes nothing, start no build', async () => {
  const { save, shows, printed } = watching({ '1.md': '# One' }, ['.', '--out', 'built', '--json']);
  const builds = () => printed.stdout.match(/^}$/gm)?.length;
  await eventually(() => expect(builds()).toBe(1));
  const output = `built/${JSON.parse(printed.stdout).formats.html.path}`;
  save('1.md', '# One');
  await new Promise((resolve) => setTimeout(resolve, 300));
  save('1.md', '# One\n\nMore.');
  await shows(output, 'More.');
  await eventually(() => expect(builds()).toBe(2));
});

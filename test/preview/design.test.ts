import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Trial } from '../../src/preview/design/trial.js';
import { folderWith } from '../support/folder.js';

async function trying(files, flags = {}, prepare = (_folder) => {}) {
  const folder = folderWith(files);
  prepare(folder);
  const notices = [];
  const trial = new Trial({ folder: async () => folder, flags, onNotice: (notice) => notices.push(notice) });
  await trial.refresh();
  const path = join(folder, 'codexis.yaml');
  return {
    trial,
    folder,
    notice: () => notices.at(-1),
    save: () => trial.save(notices.at(-1).revision),
    edit: (text) => writeFileSync(path, text),
    saved: () => readFileSync(path, 'utf8'),
  };
}

test('an edit that the page has not shown stops a save, and the next keeps both', async () => {
  const { trial, save, edit, saved } = await trying({ 'codexis.yaml': 'title: Tides\n' });
  trial.choose('trim', 'a5');
  edit('title: Ebb # Better\n');
  await expect(save()).rejects.toThrow('codexis.yaml has changed');
  expect(saved()).toBe('title: Ebb # Better\n');
  await save();
  expect(saved()).toBe('title: Ebb # Better\ntrim: a5\n');
});

test('where an editor changes a chosen setting, or first makes the file, its value stands', async () => {
  const { trial, save, edit, saved, notice } = await trying({});
  trial.choose('trim', 'a5');
  trial.choose('theme', 'romance');
  edit('trim: 5x8\n');
  await trial.refresh();
  expect(notice()).toMatchObject({ unsaved: 1, remark: expect.stringContaining('trim') });
  await save();
  expect(saved()).toBe('trim: 5x8\ntheme: romance\n');
});

test('choices go to the edition that is shown, outrank a flag, and part the two running heads', async () => {
  const text = 'running-heads: title\neditions:\n  large:\n    font-size: 16\n';
  const { trial, save, saved } = await trying({ 'codexis.yaml': text }, { trim: 'a4' });
  trial.learn({ editions: ['large'], listsChapters: false });
  trial.choose('running-heads.left', 'author');
  trial.chooseEdition('large');
  trial.choose('trim', '7x10');
  expect(trial.options).toMatchObject({ trim: undefined, edition: 'large' });
  await save();
  expect(saved()).toBe(
    'editions:\n  large:\n    font-size: 16\n    trim: 7x10\nrunning-heads:\n  left: author\n  right: title\n',
  );
});

test('it writes to the file that the reader reads, however that is spelt', async () => {
  const { trial, save, folder } = await trying({ 'Codexis.yml': 'title: Tides\n' });
  trial.choose('trim', 'a5');
  await save();
  expect(readdirSync(folder)).toEqual(['Codexis.yml']);
});

test('it takes only what the panel offers', async () => {
  const { trial } = await trying({});
  expect(() => trial.choose('css', 'a.css')).toThrow('does not offer');
  expect(() => trial.choose('theme', '../other.yaml')).toThrow('does not offer');
  expect(() => trial.chooseEdition('large')).toThrow('no such edition');
});

test('a link, another encoding and the settings of another book are left alone', async () => {
  const link = (folder) => symlinkSync('other.yaml', join(folder, 'codexis.yaml'));
  const foreign = await trying({ 'codexis.yaml': 'chapters: [other.md]' });
  foreign.trial.learn({ editions: [], listsChapters: false });
  for (const [{ trial }, reason] of [
    [await trying({ 'other.yaml': '' }, {}, link), 'is a link'],
    [await trying({ 'codexis.yaml': Buffer.from('title: É', 'latin1') }), 'UTF-8'],
    [foreign, 'another book'],
  ]) {
    expect(() => trial.choose('trim', 'a5')).toThrow(reason);
  }
});

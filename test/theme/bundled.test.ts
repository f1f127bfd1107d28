// Every bundled theme, through the shipped command. Their golden pages, EPUBCheck and veraPDF are in test/golden.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { THEME_NAMES } from '../../src/config/theme/bundled.js';
import { FAMILIES } from '../../src/config/theme/families.js';
import { bundledFace } from '../../src/fonts/bundled.js';
import { GOLDEN_THEMES } from '../golden/themes.js';
import { codexis } from '../support/codexis.js';
import { designOf } from '../support/design.js';
import { folderWith } from '../support/folder.js';
import { ROOT } from '../support/needs.js';

const DESIGNS = THEME_NAMES.map((name) => designOf(name));

test('codexis themes lists each, with what it is for', async () => {
  const listed = JSON.parse((await codexis(['themes', '--json'])).stdout);
  expect(listed).toEqual(
    THEME_NAMES.map((name) => ({ name, description: expect.stringMatching(/^[A-Z].{30,}\.$/) })),
  );
  expect(listed.length).toBeGreaterThanOrEqual(10);
  expect((await codexis(['themes'])).stdout).toMatch(/^classic +Garamond/m);
});

test('each has golden pages, and its picture and description in the docs', async () => {
  expect(Object.keys(GOLDEN_THEMES).sort()).toEqual(THEME_NAMES.toSorted());
  const page = readFileSync(join(ROOT, 'docs/themes.md'), 'utf8');
  for (const { name, description } of JSON.parse((await codexis(['themes', '--json'])).stdout)) {
    expect(page).toContain(`${description}\n\n![The cover, the title page and a spread in ${name}]`);
  }
});

test('their text faces have true small capitals, and no two have one cover', () => {
  const faces = new Set(DESIGNS.map(({ faces }) => FAMILIES[faces.body].face));
  expect(faces.size).toBeGreaterThanOrEqual(5);
  expect(
    [...faces].filter((face) => !['smcp', 'c2sc'].every((tag) => bundledFace(face).hasFeature(tag))),
  ).toEqual([]);
  expect(new Set(DESIGNS.map(({ coverDesign }) => coverDesign)).size).toBe(DESIGNS.length);
});

/** Long enough for a paperback in the closest of the themes. */
function shortNovel() {
  const [, front, text] = readFileSync(join(ROOT, 'test/gallery/prose.md'), 'utf8').split('---\n');
  const part = (name) => `# Part ${name}\n\n${text.replace(/^#/gm, '##').repeat(4)}\n`;
  let number = 0;
  return `---\n${front}---\n\n${(part('One') + part('Two')).replace(/Chapter \d/g, () => `Chapter ${++number}`)}`;
}

test.each(THEME_NAMES)('a short novel in %s passes the checks for KDP', async (theme) => {
  const cwd = folderWith({ 'book.md': shortNovel() });
  const { exitCode, stdout, stderr } = await codexis(
    ['check', 'book.md', '--theme', theme, '--store', 'kdp', '-f', 'print', '--strict'],
    { cwd },
  );
  expect(exitCode, stdout + stderr).toBe(0);
});

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { slug } from 'github-slugger';
import { expect, test } from 'vitest';
import { CODES } from '../src/diagnostics/codes.js';
import { ERROR_CODES } from '../src/diagnostics/failure.js';
import { codexis } from './support/codexis.js';
import { ROOT } from './support/needs.js';

const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name.replaceAll('\\', '/')}`),
];
const read = (page) => readFileSync(join(ROOT, page), 'utf8');
const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const helpOf = async (...command) => (await codexis([...command, '--help'])).stdout;

test('give each diagnostic code once, with its severity', () => {
  const rows = [...read('docs/diagnostics.md').matchAll(/^\| `([\w-]+)` \| (\w+) \|/gm)];
  expect(rows.map((row) => row.slice(1)).sort()).toEqual(Object.entries(CODES).sort());
});

test("give each code of a format's failure", () => {
  const table = read('docs/commands.md').split('| Error code |')[1].split('\n\n')[0];
  expect(found(table, /^\| `([\w-]+)`/gm)).toEqual(ERROR_CODES);
});

test('name every command and every flag', async () => {
  const commands = found((await helpOf()).split('Commands:')[1].split('\n\n')[0], /^ {2}(\w+)/gm).filter(
    (name) => name !== 'help',
  );
  expect(found(read('docs/commands.md'), /^\| \[?`codexis (\w+)/gm).sort()).toEqual(commands.sort());
  const flags = found((await Promise.all(commands.map((name) => helpOf(name)))).join(), /(--[a-z-]+)/g);
  const named = found(PAGES.map(read).join(), /(--[a-z-]+)/g);
  expect(flags.length).toBeGreaterThan(commands.length);
  expect(flags.filter((flag) => !named.includes(flag))).toEqual([]);
});

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  const prose = read(page).replace(/^(`{3,}).*?^\1|`[^`\n]*`/gms, '');
  const dead = found(prose, /(?:\]\(|<img src=")(?!https?:)([^)"\s]+)/g).filter((link) => {
    const [file, anchor] = link.split('#');
    const target = file ? posix.join(posix.dirname(page), file) : page;
    if (!existsSync(join(ROOT, target))) return true;
    return anchor && !found(read(target), /^#+ (.*)/gm).some((heading) => slug(heading) === anchor);
  });
  expect(dead).toEqual([]);
});

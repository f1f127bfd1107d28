import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { ROOT } from '../support/needs.js';
import { eventually, running } from '../support/running.js';
import { commandsOf, examplesOf, guideNovel } from './examples.js';

const GUIDES = readdirSync(join(ROOT, 'docs/guides'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/guides/${name}`);

async function preview(words, cwd) {
  const { printed, interrupt } = running([...words, '--port', '0'], { cwd });
  await eventually(() => expect(printed.stderr).toMatch(/\[[a-z-]+\]/));
  expect((await fetch(printed.stdout.trim())).status).toBe(200);
  await interrupt();
  return printed;
}

async function run(words, cwd, exit = 0) {
  if (words[0] === 'preview') return preview(words, cwd);
  const result = await codexis(words, { cwd, env: { CODEXIS_EPUBCHECK: 'absent' } });
  expect(result.exitCode, result.stderr).toBe(Number(exit));
  return result;
}

test.each(['README.md', ...GUIDES])('%s can be followed from top to bottom', async (page) => {
  const cwd = folderWith(page.endsWith('novel.md') ? { 'novel.docx': guideNovel() } : {});
  const results = [];
  for (const example of examplesOf(page)) {
    const { text, file, language } = example;
    if (file) appendFileSync(join(cwd, file), `${text}\n`);
    if (example.run)
      for (const words of commandsOf(example)) results.push(await run(words, cwd, example.exit));
    if (!example.printed) continue;
    const { stdout, stderr } = results.at(-1);
    if (language === 'json') expect(JSON.parse(stdout)).toMatchObject(JSON.parse(text));
    else expect(stderr).toContain(text);
  }
  expect(results).not.toEqual([]);
  const promised =
    readFileSync(join(ROOT, page), 'utf8').match(/(?<=`dist\/|^\| `)[\w.-]+\.\w+(?=`)/gm) ?? [];
  expect(promised.filter((name) => !existsSync(join(cwd, 'dist', name)))).toEqual([]);
});

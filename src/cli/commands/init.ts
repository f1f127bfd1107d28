import { lstat, mkdir, readdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { reasonOf } from '../../build/errors.js';
import { SETTINGS_FILES, spellingsOf } from '../../manuscript/project/name.js';
import { EXIT } from '../exit.js';
import { type Starter, starterFiles } from '../starters.js';
import { harmless } from '../text.js';

interface InitFlags {
  template: Starter;
}

/** A folder may well have its own already, and the book does not need ours. */
const OPTIONAL_FILE = '.gitignore';

export async function init(folder: string, { template }: InitFlags): Promise<number> {
  const files = starterFiles(template, titleFrom(basename(resolve(folder))));
  const taken: string[] = [];
  for (const name of new Set([...spellingsOf(SETTINGS_FILES), ...Object.keys(files)])) {
    if (await lstat(join(folder, name)).catch(() => undefined)) taken.push(name);
  }
  const inTheWay = taken.find((name) => name !== OPTIONAL_FILE);
  if (inTheWay) return refuse(`${join(folder, inTheWay)} already exists, so nothing was written.`);

  try {
    for (const [name, text] of Object.entries(files).filter(([name]) => !taken.includes(name))) {
      const path = join(folder, name);
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, text, { flag: 'wx' });
      process.stdout.write(`Wrote ${harmless(path)}\n`);
    }
  } catch (thrown) {
    return refuse(`The book could not be started in ${folder}: ${reasonOf(thrown)}`);
  }
  const where = resolve(folder) === resolve() ? '' : `, in ${harmless(folder)},`;
  process.stdout.write(`\nPut your title and name in codexis.yaml. Then${where} run: codexis preview .\n`);
  const wordFile = (await readdir(folder)).find((name) => /^[^~].*\.docx$/i.test(name));
  if (wordFile) {
    const advice = 'To use it, list it under "chapters" in codexis.yaml, in place of chapters/.';
    process.stdout.write(`${harmless(wordFile)} is not part of this book. ${advice}\n`);
  }
  return EXIT.built;
}

function refuse(message: string): number {
  process.stderr.write(`error: ${harmless(message)}\n`);
  return EXIT.failed;
}

/** `the-salt-road` gives `The Salt Road`. */
function titleFrom(folderName: string): string {
  const words = folderName.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}'’]*/gu) ?? ['Untitled'];
  return words.map((word) => word.replace(/^./u, (initial) => initial.toUpperCase())).join(' ');
}

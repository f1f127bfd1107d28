import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './measure.js';

/** Writes `count` short books that share no title and no chapter, and gives the pattern that names them. */
export function catalogue(folder, count) {
  const story = readFileSync(join(ROOT, 'fixtures/story.md'), 'utf8');
  const name = `books-${count}`;
  mkdirSync(join(folder, name));
  for (let number = 1; number <= count; number++) {
    const text = story
      .replace(/^title: .*/m, `$& ${number}`)
      .replaceAll(' the ', (word, at) => (at % 9 ? word : ` ${number} `));
    writeFileSync(join(folder, name, `book-${number}.md`), text);
  }
  return `${name}/*.md`;
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codexis } from './support/codexis.js';
import { folderWith } from './support/folder.js';
import { epubcheck, pdfText, unzip } from './support/judges.js';
import { describeWith, shared } from './support/needs.js';

/** Hyphens do not count, since a PDF adds its own and a reader cannot tell them from the author's. */
const wordsOf = (text) =>
  text
    .toLowerCase()
    .replace(/(?<=\p{L})-\s*(?=\p{L})/gu, '')
    .match(/\p{L}+|\p{N}+/gu);

const textOfMarkup = (markup) =>
  markup
    .replace(/<(style|head)\b.*?<\/\1>/gs, '')
    .replace(/<\/?(span|em|strong|a|i|b)\b[^>]*>/g, '')
    .replace(/<[^>]*>|&\w+;/g, ' ');

/** The first stretch of `wanted` that `found` lacks. `found` may have more, such as contents and running heads. */
function firstMissing(wanted, found) {
  let place = 0;
  for (const [index, word] of wanted.entries()) {
    place = found.indexOf(word, place) + 1;
    if (place === 0) return wanted.slice(Math.max(0, index - 5), index + 5).join(' ');
  }
  return undefined;
}

/** Cropped to this, no running head stands inside a word that turns the page. */
const TEXT_BLOCK = '-x 0 -y 58 -W 432 -H 536'.split(' ');

describeWith(['../shared', 'pdftotext', 'epubcheck'], 'real books', () => {
  test.each(['moby-dick', 'pride-and-prejudice', 'war-and-peace', 'hamlet'])(
    '%s keeps every word',
    async (name) => {
      const manuscript = shared('corpus', `${name}.md`);
      const out = folderWith();
      const { exitCode, stderr } = await codexis(['build', manuscript, '--out', out, '--no-cache']);
      expect(exitCode, stderr).toBe(0);
      const wanted = wordsOf(
        readFileSync(manuscript, 'utf8')
          .replace(/^---.*?---/s, '')
          .replace(/[*_]|&\w+;/g, ''),
      );

      const epub = unzip(join(out, `${name}.epub`));
      const opf = epub.get('OEBPS/content.opf').toString();
      const spine = [...opf.matchAll(/idref="([^"]+)"/g)].map(
        ([, id]) => opf.match(`id="${id}" href="([^"]+)"`)[1],
      );
      const chapters = spine.map((file) => epub.get(`OEBPS/${file}`)).join(' ');
      expect(firstMissing(wanted, wordsOf(textOfMarkup(chapters)))).toBeUndefined();
      expect(await epubcheck(join(out, `${name}.epub`))).toEqual([]);

      expect(
        firstMissing(wanted, wordsOf(textOfMarkup(readFileSync(join(out, `${name}.html`), 'utf8')))),
      ).toBeUndefined();

      const pages = await pdfText(join(out, `${name}.pdf`), '-raw', ...TEXT_BLOCK);
      expect(firstMissing(wanted, wordsOf(pages))).toBeUndefined();
    },
  );
});

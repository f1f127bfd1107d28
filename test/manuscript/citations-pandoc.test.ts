import { execa } from 'execa';
import { expect, test } from 'vitest';
import { plainText } from '../../src/book/walk.js';
import { bundledStyle } from '../../src/manuscript/citations/bundled-styles.js';
import { loadManuscript } from '../../src/manuscript/load.js';
import { citedBook } from '../support/cited-book.js';
import { folderWith } from '../support/folder.js';
import { describeWith } from '../support/needs.js';

const escaped = (text) => text.replace(/[&<"]/g, (one) => `&#${one.charCodeAt(0)};`);

function xmlOf(node) {
  if (typeof node === 'string') return escaped(node);
  const attributes = Object.entries(node.a ?? {}).map(([name, value]) => ` ${name}="${escaped(value)}"`);
  return `<${node.n}${attributes.join('')}>${(node.c ?? []).map(xmlOf).join('')}</${node.n}>`;
}

const SIGNS = { Space: ' ', SoftBreak: ' ', LineBreak: ' ' };

/** The text of some of pandoc's nodes, with `^` for a note, whose own text goes to `notes`. */
function pandocText(node, notes) {
  if (Array.isArray(node)) return node.map((one) => pandocText(one, notes)).join('');
  const { t, c } = node;
  if (t === 'Note') return notes.push(pandocText(c, notes)) && '^';
  if (t === 'Quoted') return [...(c[0].t === 'DoubleQuote' ? '“”' : '‘’')].join(pandocText(c[1], notes));
  if (['Cite', 'Span', 'Link', 'Div'].includes(t)) return pandocText(c[1], notes);
  return t === 'Str' ? c : (SIGNS[t] ?? pandocText(c, notes));
}

const spaced = (text) => text.replace(/\s+/g, ' ').trim();
const ourText = ({ inlines }) =>
  spaced(inlines.map((inline) => (inline.kind === 'note-reference' ? '^' : plainText([inline]))).join(''));

describeWith(['pandoc'], 'a book with 300 citations', () => {
  test.each(['chicago', 'apa', 'mla', 'ieee', 'chicago-notes'])(
    'reads as pandoc sets it in %s',
    async (csl) => {
      const style = bundledStyle(csl);
      const cwd = folderWith({
        ...citedBook(300),
        'style.csl': xmlOf({ ...style, a: { ...style.a, xmlns: 'http://purl.org/net/xbiblio/csl' } }),
        'codexis.yaml': `bibliography: refs.bib\ncsl: ${csl}\nback-references: false\n`,
      });
      const [{ prepared, diagnostics }, { stdout }] = await Promise.all([
        loadManuscript('book.md', { cwd }),
        execa('pandoc', '--citeproc --csl style.csl --bibliography refs.bib -t json book.md'.split(' '), {
          cwd,
        }),
      ]);
      const { blocks } = JSON.parse(stdout);
      const notes = [];
      const texts = (nodes) => nodes.map((node) => spaced(pandocText(node, notes)));
      const theirs = {
        text: texts(blocks.filter(({ t }) => t === 'Para')),
        entries: texts(blocks.at(-1).c[1]),
      };
      const { sections } = prepared.book;
      const chapters = sections.slice(0, -1);

      expect(diagnostics).toEqual([]);
      expect(theirs.text).toHaveLength(300);
      expect(theirs.entries.length).toBeGreaterThan(120);
      expect.soft(chapters.flatMap(({ blocks }) => blocks.map(ourText))).toEqual(theirs.text);
      expect
        .soft(chapters.flatMap(({ notes }) => notes.map(({ blocks }) => ourText(blocks[0]))))
        .toEqual(notes.map(spaced));
      expect.soft(sections.at(-1).blocks.map(ourText)).toEqual(theirs.entries);
    },
    120_000,
  );
});

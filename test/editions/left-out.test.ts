// No word that was left out is in any byte of the output.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { pdfText, unzip } from '../support/judges.js';
import { describeWith } from '../support/needs.js';

const EDITIONS = { pupil: 'kobo', teacher: 'kdp' };
const FORMATS = ['pdf', 'print', 'epub', 'html', 'kfx', 'docx'];
const isEbook = (format) => format === 'epub' || format === 'kfx';

/** Each way of writing a condition, with who sees its text. */
const CONDITIONS = [
  ['only="teacher"', ({ edition }) => edition === 'teacher'],
  ['except="kdp html"', ({ edition, format }) => edition !== 'teacher' && format !== 'html'],
  ['only="ebook docx"', ({ format }) => isEbook(format) || format === 'docx'],
  ['except=print', ({ format }) => format !== 'print'],
  ['.content-visible when-profile="pupil"', ({ edition }) => edition === 'pupil'],
  ['.content-hidden when-format="pdf"', ({ format }) => format !== 'pdf' && format !== 'print'],
  ['.content-hidden', () => false],
];

/** A seeded book in which every word is unique, and is known to be shown to some readers or not. */
function manuscript(seed) {
  let state = seed;
  const below = (count) => {
    state = (state * 48271) % 2147483647;
    return state % count;
  };
  const words = new Map();
  const files = {};
  const notes = [];
  const word = (shown) => {
    const made = `zq${Array.from({ length: 6 }, () => 'bcdgkmnprsvw'[below(12)]).join('')}`;
    words.set(made, shown);
    return made;
  };
  const under = (shown, make) => {
    const [attributes, shows] = CONDITIONS[below(CONDITIONS.length)];
    return make(attributes, (reader) => shown(reader) && shows(reader));
  };
  const image = (shown) => {
    const name = word(shown);
    files[`${name}.svg`] =
      `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path id="${name}" d="M0 0h9v9z"/></svg>`;
    return `![${name}](${name}.svg)`;
  };
  const inlines = [
    word,
    image,
    (shown) => `^[${word(shown)}]`,
    (shown) => {
      const label = word(shown);
      notes.push(`[^${label}]: ${label}`);
      return `[^${label}]`;
    },
    (shown) => ((name) => `[${name}](https://example.org/${name})`)(word(shown)),
    (shown) => ((name) => `${name}\\index{${name}}`)(word(shown)),
    (shown) =>
      under(shown, (attributes, inner) => `[${word(inner)} ${inlines[below(4)](inner)}]{${attributes}}`),
    () => `<span hidden>${word(() => false)}</span>`,
  ];
  // Each dead link is a warning of its own, whose line the result map would quote.
  let warnings = 0;
  const warned = () => `[x](#nowhere-${warnings++})`;
  const line = (shown) =>
    `A ${inlines[below(inlines.length)](shown)} ${warned()} ${inlines[below(inlines.length)](shown)}.`;
  const blocks = [
    line,
    (shown) =>
      under(
        shown,
        (attributes, inner) =>
          `B\n[${word(inner)}\n*${word(inner)}*\n${word(inner)}]{${attributes}} ${warned()}`,
      ),
    () => `::: {only="misspelt-${warnings++}" title="${word(() => false)}"}\nC\n:::`,
    (shown) => `- ${line(shown)}\n- ${line(shown)}`,
    (shown) => `| A |\n|---|\n| ${line(shown)} |`,
    (shown) => under(shown, (attributes, inner) => `\`\`\` {.text ${attributes}}\n${word(inner)}\n\`\`\``),
    () => `<div hidden>\n\n${line(() => false)}\n\n</div>`,
    (shown) =>
      under(shown, (attributes, inner) => `::: {${attributes}}\n${block(inner)}\n\n${line(inner)}\n:::`),
  ];
  const block = (shown) => blocks[below(blocks.length)](shown);
  const headed = (marks, shown, body) =>
    below(2) === 0
      ? `${marks} ${word(shown)}\n\n${body(shown)}`
      : under(shown, (attributes, inner) => `${marks} ${word(inner)} {${attributes}}\n\n${body(inner)}`);
  const passage = (shown) => [line, block, block, block].map((make) => make(shown)).join('\n\n');
  const chapter = (shown) => `${passage(shown)}\n\n${headed('##', shown, passage)}`;
  const chapters = Array.from({ length: 8 }, () => headed('#', () => true, chapter));
  files['book.md'] = ['# First\n\nFor all.', ...chapters, ...notes].join('\n\n');
  const editions = Object.entries(EDITIONS).map(([name, store]) => `  ${name}: { store: ${store} }`);
  files['codexis.yaml'] = ['title: Sums', 'hyphenate: false', 'editions:', ...editions].join('\n');
  return { files, words };
}

/** All that a file holds: its bytes, its zip entries, its PDF streams and text, and its data addresses. */
async function unpacked(path) {
  const bytes = readFileSync(path);
  const text = bytes.toString('latin1');
  const parts = [text];
  if (/\.(epub|docx)$/.test(path))
    for (const [name, entry] of unzip(path)) parts.push(name, entry.toString('latin1'));
  for (const [, data] of text.matchAll(/;base64,([\w+/=]+)/g)) parts.push(atob(data));
  if (path.endsWith('.pdf')) {
    parts.push((await pdfText(path)).replace(/\s/g, ''));
    for (const { index } of text.matchAll(/(?<=>>\s*stream\n)x/g))
      parts.push(inflateSync(bytes.subarray(index)).toString('latin1'));
  }
  // A PDF's strings may be UTF-16.
  return parts.join('\n').replaceAll('\0', '').toLowerCase();
}

describeWith(['pdftotext'], 'no word that is left out is in any file, and every other is', () => {
  test.each([17, 2026])('seed %i', async (seed) => {
    const { files, words } = manuscript(seed);
    const cwd = folderWith(files);
    const flags = ['--edition', 'all', '-f', FORMATS.join(), '--kfx-via', 'builtin', '--json'];
    const { stdout, stderr, exitCode } = await codexis(['build', 'book.md', ...flags], { cwd });
    expect(exitCode, stderr).toBe(0);
    expect(readdirSync(join(cwd, 'dist'))).toHaveLength(2 * (FORMATS.length + 2));
    for (const { edition, formats, diagnostics } of JSON.parse(stdout)) {
      const map = await unpacked(join(cwd, 'dist', `book-${edition}.result.json`));
      const inNoFormat = [...words].filter(
        ([, shows]) => !FORMATS.some((format) => shows({ edition, format })),
      );
      expect(inNoFormat.filter(([word]) => map.includes(word))).toEqual([]);
      const quoted = diagnostics.filter(({ source }) => source).length;
      expect(Math.min(quoted, diagnostics.length - quoted)).toBeGreaterThan(2);
      for (const format of FORMATS) {
        const all = await unpacked(join(cwd, 'dist', formats[format].path));
        const [shown, leftOut] = [true, false].map((wanted) =>
          [...words].flatMap(([word, shows]) => (shows({ edition, format }) === wanted ? word : [])),
        );
        expect(Math.min(shown.length, leftOut.length)).toBeGreaterThan(10);
        expect(
          leftOut.filter((word) => all.includes(word)),
          `in ${edition} ${format}`,
        ).toEqual([]);
        // Print has no alt text.
        const lost = shown.filter(
          (word) => !all.includes(word) && !(format === 'print' && `${word}.svg` in files),
        );
        expect(lost, `not in ${edition} ${format}`).toEqual([]);
      }
    }
  });
});

test("a sample's messages are about all of its own text, and none of the rest", async () => {
  const cwd = folderWith({
    'codexis.yaml': 'title: Salt\neditions:\n  taste: { sample: 1, formats: [epub], store: kobo }',
    'a.md': `# One\n\n[x](#first)[^a][^c]\n\n[^b]: [x](#secret-note)\n\n# Two\n\nSecret [x](#secret-link)[^b]\n
![Secret](b.svg)\n\n[^a]: A note.\n\n    [x](#second)\n\nSecret <secret>too</secret>\n\n[^d]: Secret and unused.\n
# About the Author\n\n[x](#third) [secret]{only=print}`,
    'b.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>1</script></svg>',
    'notes.md': '[^c]: [x](#fourth)',
  });
  for (const command of ['build', 'check']) {
    const env = { CODEXIS_EPUBCHECK: 'absent' };
    const { stdout } = await codexis([command, '.', '--edition', 'taste', '--json'], { cwd, env });
    expect(stdout).not.toMatch(/secret/i);
    const links = JSON.parse(stdout).diagnostics.filter(({ code }) => code === 'dead-link');
    expect(links.map(({ message, source }) => [/#(\w+)/.exec(message)[1], source !== undefined])).toEqual([
      ['first', true],
      ['second', true],
      ['third', false],
      ['fourth', true],
    ]);
  }
});

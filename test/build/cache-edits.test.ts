// Whatever is edited, in whatever order, a build from the cache has the bytes and the warnings of one without it.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createBuilder } from '../../lib/index.js';
import { folderWith } from '../support/folder.js';
import { ROOT } from '../support/needs.js';
import { plainPicture } from '../support/pdf.js';

const FORMATS = ['pdf', 'print', 'epub', 'html'];

const prose = (sentences) => 'The tide rose and the tide fell. '.repeat(sentences);
const font = (name) => readFileSync(join(ROOT, `node_modules/dejavu-fonts-ttf/ttf/DejaVu${name}.ttf`));
const label = (text) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30"><text y="20">${text}</text></svg>`;

const BOOK = {
  'codexis.yaml':
    'title: Tides\nauthor: Writer\nrunning-heads: { left: author }\ncss: a.css\nfonts: { code: code.ttf }\nmacros: m.tex\n',
  'a.md': [
    `# Ebb\n\nIt went out. ${prose(70)}`,
    `# Slack\n\n[Later](#neap), on page [](#neap){.page}.[^a] [Moon]{.index} \uE123\n\n[^a]: See <https://example.com>.`,
    '# Flood\n\n![A dot](p.png)\n\n![Greek](greek.svg)\n\n![[more]]',
    '# Sums\n\n$\\newcommand{\\level}{h}$ So $\\level + \\rate$ and\n\n$$\\level^2$$\n\n```python\nlet = 1\n```',
    `# Neap\n\n[Sun]{.index} \`code\` ${prose(3)}\n`,
  ].join('\n\n'),
  'more.md': 'Included.',
  'm.tex': '\\newcommand{\\rate}{r}',
  'a.css': 'p { color: #111 }',
  'code.ttf': font('SansMono'),
  'p.png': await plainPicture(40, 40),
  'art.png': await plainPicture(60, 90),
  'label.svg': label('Tide'),
  'greek.svg': label('Ω'),
};

const replace = (file, old, text) => [file, (before) => before.toString().replace(old, text)];
const append = (file, text) => [file, (before) => `${before}${text}\n`];
const overwrite = (file, bytes) => [file, () => bytes];

const EDITS = Object.entries({
  'letters that the book lacked': replace('a.md', 'went out', 'went *QZ* out'),
  'the side that later chapters start on': replace('a.md', 'It went', `${prose(90)}It went`),
  'line numbers only': replace('a.md', '# Slack', '\n\n# Slack'),
  'a title in the contents': replace('a.md', '# Flood', '# High Water'),
  'a new chapter': replace('a.md', '# Slack', '# Turn\n\nNew.[^b]\n\n[^b]: Also new.\n\n# Slack'),
  'a drawing with text in the last chapter': append('a.md', '\n![Label](label.svg)'),
  "a character that needs this machine's fonts": replace('a.md', '# Ebb\n\n', '# Ebb\n\n漢 '),
  'a macro that a formula defines': replace('a.md', '{h}', '{\\eta}'),
  'a macro in a file': replace('m.tex', '{r}', '{\\rho}'),
  'a formula': replace('a.md', '^2', '^{2 + a + b + c + d + e + f + g + h}'),
  "a listing's language": replace('a.md', 'python', 'rust'),
  "a listing's text": replace('a.md', '= 1', '= "one"'),
  'an included file': overwrite('more.md', 'Included, and changed.'),
  "an image's bytes": overwrite('p.png', await plainPicture(40, 60, 'navy')),
  "a drawing's text": overwrite('greek.svg', label('Ψ \u0378')),
  "a font's bytes": overwrite('code.ttf', font('SansMono-Bold')),
  'a style sheet': overwrite('a.css', 'p { color: #222 }'),
  'the title': replace('codexis.yaml', 'Tides', 'Tides \uE124'),
  'the author': replace('codexis.yaml', 'Writer', 'Another'),
  'the language': append('codexis.yaml', 'lang: de'),
  'the cover art': append('codexis.yaml', 'cover: art.png'),
  'the theme': append('codexis.yaml', 'theme: technical'),
  'the trim': append('codexis.yaml', 'trim: 5x8'),
  'the printing': append('codexis.yaml', 'print: { bleed: true, color: true, paper: cream }'),
});

const SEED = Number(process.env.SEED ?? 13);

test(`every kind of edit, in the order of seed ${SEED}`, { timeout: 180_000 }, async () => {
  const [edits] = fc.sample(fc.shuffledSubarray(EDITS, { minLength: EDITS.length }), {
    seed: SEED,
    numRuns: 1,
  });
  const cwd = folderWith(BOOK);
  const builders = [
    createBuilder({ cacheDir: folderWith(), jobs: 1 }),
    createBuilder({ cache: false, jobs: 1 }),
  ];
  async function build(builder) {
    const { formats, diagnostics } = await builder.submit('a.md', {
      cwd,
      out: folderWith(),
      formats: FORMATS,
    }).result;
    expect(FORMATS.map((name) => formats[name].error)).toEqual(FORMATS.map(() => undefined));
    return { files: FORMATS.map((name) => [name, formats[name].sha256]), diagnostics };
  }
  try {
    let before = await build(builders[0]);
    for (const [name, [file, edit]] of edits) {
      writeFileSync(join(cwd, file), edit(readFileSync(join(cwd, file))));
      const [cached, fresh] = await Promise.all(builders.map(build));
      expect(cached, name).toEqual(fresh);
      expect(fresh, `${name} must change something`).not.toEqual(before);
      before = fresh;
    }
  } finally {
    await Promise.all(builders.map((builder) => builder.close()));
  }
});

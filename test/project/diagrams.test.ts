import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { execa } from 'execa';
import PdfDocument from 'pdfkit';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { describeWith, findProgram } from '../support/needs.js';
import { blocksOf, placesOf } from '../support/outcome.js';
import { photograph, svgOf } from '../support/pictures.js';
import { read } from '../support/read.js';

afterEach(() => vi.unstubAllEnvs());

const fenced = (info, text) => `\`\`\`${info}\n${text}\n\`\`\`\n\n`;
const imageOf = ({ prepared }) => prepared.book.images[blocksOf(prepared, 'figure')[0].image.asset];
const MERMAID = `# A\n\n${fenced('mermaid', 'graph LR; ebb-->flood')}`;

async function pdfOf(files, env) {
  const cwd = folderWith(files);
  const { exitCode, stderr } = await codexis(['build', 'book.md', '-f', 'pdf', '--strict', '--no-cache'], {
    cwd,
    env,
  });
  expect(exitCode, stderr).toBe(0);
  const judge = async (program, ...args) => (await execa(program, args, { cwd: join(cwd, 'dist') })).stdout;
  const pictures = (await judge('pdfimages', '-list', 'book.pdf')).split('\n').length - 2;
  return { pictures, text: await judge('pdftotext', '-layout', 'book.pdf', '-') };
}

function plotPdf() {
  const document = new PdfDocument({ size: [144, 72], margin: 0 });
  document.rect(9, 9, 40, 40).fill('red').text('Tide', 60, 20).end();
  return buffer(document);
}

test.each([
  ['book.md', fenced('{#fig-a .dot caption="Round"}', 'digraph { a -> b }')],
  ['book.qmd', fenced('{dot}', '//| label: fig-a\n//| fig-cap: Round\n//| file: g.dot')],
  ['myst.yml', fenced('{graphviz} g.dot', ':name: fig-a\n:caption: Round')],
])('a graph is a numbered figure in %s', async (name, text) => {
  const files = name === 'myst.yml' ? { [name]: '', 'a.md': text } : { [name]: text, '_quarto.yml': '' };
  if (name === 'book.md') delete files['_quarto.yml'];
  const manuscript = await read({ ...files, 'g.dot': 'digraph { a -> b }' });
  expect(placesOf(manuscript)).toEqual([]);
  expect(blocksOf(manuscript.prepared, 'figure')).toMatchObject([
    { caption: { label: 'Figure 1' }, image: { alt: 'Round' } },
  ]);
  expect(atob(manuscript.prepared.assets[imageOf(manuscript).asset].base64)).toMatch(
    />a<\/text>.*>b<\/text>/s,
  );
});

test.each([
  ['dot', /Graphviz cannot read it: syntax error/],
  ['mermaid', /need mmdc.*npm install -g @mermaid-js\/mermaid-cli/],
])('a %s diagram that cannot be drawn keeps its source, and says why', async (language, why) => {
  vi.stubEnv('CODEXIS_MMDC', '/nowhere');
  const { prepared, diagnostics } = await read(`# A\n\n${fenced(language, 'digraph { a ->')}`);
  expect(blocksOf(prepared, 'code')).toHaveLength(1);
  expect(diagnostics).toMatchObject([{ code: 'diagram-not-drawn', line: 3 }]);
  expect(`${diagnostics[0].message} ${diagnostics[0].hint}`).toMatch(why);
});

test.each([
  ['+---+    +---+\n| a |--->| b |\n+---+    +---+', 'text', true],
  ['src\n├── a.ts\n└── b.ts', '', true],
  [['ebb', 'flood', 'slack'].map((tide) => `${tide.padEnd(40)}4.2${'7'.padStart(30)}`).join('\n'), '', true],
  ['// +-----+\n// | a | b |\n// +-----+', 'js', false],
  ['$ ls | wc | cat\n$ git log --oneline\n$ echo ---', '', false],
])('%j in %j is a drawing: %s', async (text, language, expected) => {
  const [code] = blocksOf((await read(fenced(language, text))).prepared, 'code');
  expect(Boolean(code.drawing)).toBe(expected);
});

describe('a PDF figure, without Poppler', () => {
  const book = async (twins) => {
    vi.stubEnv('CODEXIS_PDFTOCAIRO', '/nowhere');
    return read({ 'a.md': '# A\n\n![Plot](plot.pdf)', 'plot.pdf': await plotPdf(), ...twins });
  };

  test('is its twin, a drawing before a photograph', async () => {
    const jpeg = await (await photograph(8, 8)).jpeg().toBuffer();
    expect(imageOf(await book({ 'plot.jpg': jpeg })).format).toBe('jpeg');
    expect(imageOf(await book({ 'plot.jpg': jpeg, 'plot.svg': svgOf('') })).format).toBe('svg');
  });

  test('is an error that says how to convert it', async () => {
    expect((await book()).diagnostics).toMatchObject([
      { code: 'bad-image', line: 3, hint: expect.stringMatching(/SVG or PNG.*poppler/i) },
    ]);
  });
});

describeWith(['pdftocairo', 'pdfimages', 'pdftotext'], 'in the PDF', () => {
  test('graphs, drawings and PDF figures are vectors, and no drawing is wrapped', async () => {
    const boxes = (width) =>
      [`+${'-'.repeat(width)}+`, `|${'client'.padEnd(width - 6, '.')}server|`, `+${'-'.repeat(width)}+`].join(
        '\n',
      );
    const diagrams =
      fenced('dot', 'digraph { ebb -> flood [style=dotted] }') + fenced('bob', '+---+\n| Q |-->\n+---+');
    const book = `# A\n\n${diagrams}![Plot](plot.pdf)\n\n${[84, 100, 150].map((width) => fenced('text', boxes(width))).join('')}`;
    const { pictures, text } = await pdfOf({ 'book.md': book, 'plot.pdf': await plotPdf() });
    expect(pictures).toBe(0);
    expect(text).toMatch(/ebb.*flood.*Q/s);
    expect(text.match(/\|client\.+server\|/g)).toHaveLength(3);
  });
});

describeWith(['mmdc', 'chromium', 'pdftocairo', 'pdfimages'], 'Mermaid', () => {
  test('is drawn by mmdc, as vectors', async () => {
    const { pictures, text } = await pdfOf({ 'book.md': MERMAID });
    expect([pictures, text.includes('graph LR')]).toEqual([0, false]);
  }, 120_000);

  /** The pictures of a book of these diagrams, and the input of each run of the real mmdc. */
  async function drawn(...diagrams) {
    const cwd = folderWith({
      mmdc: `#!/bin/sh\necho "$3" >> "$(dirname "$0")/runs"\nexec "${findProgram('mmdc')}" "$@"`,
    });
    chmodSync(join(cwd, 'mmdc'), 0o755);
    vi.stubEnv('CODEXIS_MMDC', join(cwd, 'mmdc'));
    const manuscript = await read(`# A\n\n${diagrams.map((text) => fenced('mermaid', text)).join('\n\n')}`);
    const assets = blocksOf(manuscript.prepared, 'figure').map(({ image }) => image.asset);
    const runs = readFileSync(join(cwd, 'runs'), 'utf8').trim().split('\n').sort();
    return { assets, runs, places: placesOf(manuscript).filter((place) => place.endsWith('not-drawn')) };
  }

  test('shares runs, which give each diagram its own picture, and a fault costs only its own', async () => {
    const [a, b, c, d] = ['ebb', 'flood', 'neap', 'spring'].map((name) => `graph LR; tide-->${name}`);
    const together = await drawn(a, b, c, d);
    expect(together.runs).toEqual(['in.md', 'in.md']);
    expect(new Set(together.assets).size).toBe(4);
    const faulty = await drawn(d, 'graph LR; -->-->', b);
    expect(faulty.runs).toEqual(['in.md', 'in.mmd', 'in.mmd', 'in.mmd']);
    expect(faulty.assets).toEqual([together.assets[3], together.assets[1]]);
    expect(faulty.places).toHaveLength(1);
  }, 120_000);
});

describeWith(['sh'], 'a stand-in for mmdc', () => {
  /** It counts its runs, and draws a photograph or fails. */
  async function project(ending) {
    const cwd = folderWith({
      'book.md': MERMAID,
      'picture.jpg': await (await photograph(90, 30)).jpeg().toBuffer(),
      mmdc: `#!/bin/sh\nhere=$(dirname "$0")\n[ "$1" = --version ] && echo 11.2.0 && exit\necho run >> "$here/runs"\n${ending}`,
    });
    chmodSync(join(cwd, 'mmdc'), 0o755);
    return { cwd, env: { CODEXIS_MMDC: join(cwd, 'mmdc'), CODEXIS_PDFTOCAIRO: '/nowhere' } };
  }

  test('is noticed once it is installed, runs once for a diagram, and is known to doctor', async () => {
    const { cwd, env } = await project('cp "$here/picture.jpg" out.png');
    const build = (variables) =>
      codexis(['build', 'book.md', '-f', 'html', '--cache-dir', 'cache'], { cwd, env: variables });
    expect((await build({ CODEXIS_MMDC: '/nowhere' })).stderr).toContain('diagram-not-drawn');
    for (const _ of [1, 2]) expect((await build(env)).stderr).not.toContain('diagram-not-drawn');
    expect(readFileSync(join(cwd, 'runs'), 'utf8')).toBe('run\n');
    const { pictures } = JSON.parse(
      (await codexis(['doctor', '--json'], { env: { ...env, CODEXIS_CALIBRE: '/nowhere' } })).stdout,
    );
    expect(pictures).toMatchObject({
      mermaid: { ready: true, tool: { version: '11.2.0' } },
      'pdf-figures': { ready: false },
    });
  });

  test('that is at work when `check` is killed leaves nothing after the next one', async () => {
    const { cwd, env } = await project('[ -e "$here/quick" ] || exec sleep 60');
    const TMPDIR = folderWith();
    const check = () =>
      codexis(['check', 'book.md', '--no-cache'], { cwd, env: { ...env, TMPDIR }, detached: true });
    const ours = () => readdirSync(TMPDIR).filter((name) => name.includes('codexis'));
    const running = check();
    await expect.poll(() => existsSync(join(cwd, 'runs')), { timeout: 20_000 }).toBe(true);
    process.kill(-running.pid, 'SIGKILL');
    await running;
    expect(ours().length).toBeGreaterThanOrEqual(2);
    writeFileSync(join(cwd, 'quick'), '');
    // The system may take a moment to forget the killed worker.
    await expect.poll(() => check().then(ours), { timeout: 30_000 }).toEqual([]);
  });

  test('that fails is quoted in the warning', async () => {
    const { env } = await project('echo "Error: Parse error on line 1:" >&2; exit 1');
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    expect((await read(MERMAID)).diagnostics).toMatchObject([
      { message: expect.stringContaining('failed: Parse error on line 1.') },
    ]);
  });
});

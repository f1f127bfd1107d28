import { describe, expect, test } from 'vitest';
import { sectionInlines } from '../../src/book/walk.js';
import { diagram } from '../support/pictures.js';
import { field, p, r, style } from '../support/word-files.js';
import { markdownMeaning, meaningOf, readWord } from './books.js';

const PNG = await diagram().png().toBuffer();
const OPENING =
  'The tide went out before dawn, and nobody on the quay saw it go, or cared to ask where it had gone.';
const mark = (name, content) =>
  `<w:bookmarkStart w:id="1" w:name="${name}"/>${content}<w:bookmarkEnd w:id="1"/>`;
const item = (text, list, level = 0) =>
  p(text, `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${list}"/></w:numPr>`);
const cell = (text, format = '') => `<w:tc><w:tcPr>${format}</w:tcPr>${p(text)}</w:tc>`;
const table = (...rows) => `<w:tbl>${rows.map((row) => `<w:tr>${row}</w:tr>`).join('')}</w:tbl>`;
const picture = (id, { frame = 'inline', about = 'descr="A dot"', fill = '' } = {}) =>
  `<w:r><w:drawing><wp:${frame}><wp:extent cx="2971800" cy="1"/><wp:docPr id="1" ${about}/><a:graphic><a:graphicData><pic:pic><pic:blipFill><a:blip r:embed="${id}"/>${fill}</pic:blipFill></pic:pic></a:graphicData></a:graphic></wp:${frame}></w:drawing></w:r>`;
const level = (index, format, text) =>
  `<w:lvl w:ilvl="${index}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/><w:pPr><w:ind w:left="${720 * (index + 1)}"/></w:pPr></w:lvl>`;

const OPTIONS = {
  lang: 'en-GB',
  styles: [
    style('Thought', 'Thought', { type: 'character', basedOn: 'Emphasis' }),
    style('Whisper', 'Whisper Text', { run: 'i' }),
    style('Code', 'Source Code'),
    style('Secret', 'Secret', { type: 'character', run: 'vanish' }),
  ].join(''),
  related: {
    web: 'https://example.org/?a=1&b=2',
    dot: ['dot.png', PNG],
    old: ['old.emf', Buffer.from('emf')],
    far: 'file:///elsewhere/dot.png',
  },
  parts: {
    footnotes: `<w:footnote w:type="separator" w:id="0">${p()}</w:footnote><w:footnote w:id="2">${p(`<w:r><w:footnoteRef/></w:r>${r(' A ')}${r('foot', 'i')}`)}${p('More.')}</w:footnote>`,
    endnotes: `<w:endnote w:id="2">${p('An end.')}</w:endnote>`,
    numbering: [
      level(0, 'decimal', '%1.') + level(1, 'bullet', 'o'),
      level(0, 'upperRoman', 'Article %1'),
      level(0, 'bullet', '—'),
    ]
      .map(
        (levels, id) =>
          `<w:abstractNum w:abstractNumId="${id}">${levels}</w:abstractNum><w:num w:numId="${id + 1}"><w:abstractNumId w:val="${id}"/></w:num>`,
      )
      .join(''),
  },
};

const chapterOf = (body) => readWord([p('Chapter 1', 'pStyle=Heading1'), p(OPENING), body], OPTIONS);

test.each([
  [
    'direct emphasis, cut into runs',
    p(r('a ') + r('b', 'i') + r('c ', 'i') + r('d', 'b i') + r(' ', 'i') + r('e', 'i=0')),
    'a *bc **d*** e',
  ],
  [
    'emphasis by character styles',
    p(r('a', 'rStyle=Emphasis') + r(' ') + r('b', 'rStyle=Thought')),
    '*a* [*b*]{.thought}',
  ],
  [
    'a custom paragraph style',
    p(r('a ') + r('b', 'rStyle=Emphasis'), 'pStyle=Whisper') + p('c', 'pStyle=Whisper'),
    '::: whisper-text\n*a* b\n\n*c*\n:::',
  ],
  ['upright words in an italic quotation', p(r('a ') + r('b', 'i=0'), 'pStyle=Quote'), '> a *b*'],
  [
    'other formatting',
    p(
      [
        'smallCaps',
        'u=single',
        'strike',
        'vertAlign=superscript',
        'vertAlign=subscript',
        'highlight=green',
        'caps',
      ]
        .map((format) => r('a', format) + r(' '))
        .join(''),
    ),
    '[a]{.smallcaps} <u>a</u> ~~a~~ ^a^ ~a~ ==a== A',
  ],
  [
    'languages',
    p(r('a ') + r('très bien', 'lang=fr-FR') + r(' colour', 'lang=en-US')),
    'a [très bien]{lang=fr-FR} colour',
  ],
  [
    'signs',
    p('<w:r><w:t>a</w:t><w:noBreakHyphen/><w:sym w:font="Symbol" w:char="F061"/><w:br/><w:t>b</w:t></w:r>'),
    'a\u2011α\\\nb',
  ],
  ['typed quotation marks', p('"It\'s late..."'), '“It’s late…”'],
  [
    'notes, and a second mark for one',
    p(
      `${r('a')}${mark('_Ref9', '<w:r><w:footnoteReference w:id="2"/></w:r>')}${r(' b')}<w:r><w:endnoteReference w:id="2"/></w:r>${field('NOTEREF _Ref9 \\f', r('7'))}`,
    ),
    'a[^f] b[^e][^f]\n\n[^f]: A *foot*\n\n    More.\n\n[^e]: An end.',
  ],
  [
    'links',
    p(
      `<w:hyperlink r:id="web">${r('a ', 'u=single')}${r('b', 'i u=single')}</w:hyperlink>${r(' ')}${field('HYPERLINK "https://example.org" \\l "c"', r('c'))}`,
    ),
    '[a *b*](https://example.org/?a=1&b=2) [c](https://example.org#c)',
  ],
  [
    'cross references',
    p(mark('_Ref1', r('Tides')), 'pStyle=Heading2') +
      p(
        `${field('REF _Ref1 \\h', r('Tides'))}${r(', ')}${field('PAGEREF _ref1', r('12'))}${r(' ')}<w:hyperlink w:anchor="spot">${r('b')}</w:hyperlink>`,
      ) +
      p(mark('spot', r('c'))),
    '## Tides\n\n[Tides](#tides), [](#tides){.page} [b](#spot)\n\n[]{#spot}c',
  ],
  [
    'fields and content controls',
    p(
      `${r('See ')}<w:fldSimple w:instr="DOCPROPERTY x">${r('7')}</w:fldSimple><w:sdt><w:sdtContent>${r(' a')}</w:sdtContent></w:sdt>`,
    ),
    'See 7 a',
  ],
  ['index entries', p(field('XE "knots:bowline"') + r('a')), '[]{.index term="knots!bowline"}a'],
  [
    'a list that goes on after a paragraph',
    item('a', 1) + item('b', 1, 1) + p(OPENING) + item('c', 1),
    `1. a\n   - b\n\n${OPENING}\n\n2. c`,
  ],
  ['numbers that no list can show', item('a', 2) + item('b', 2), 'Article I a\n\nArticle II b'],
  ['dialogue that Word made a list of', item('Non.', 3) + item('Si.', 3), '— Non.\n\n— Si.'],
  [
    'a table with merged cells and a caption',
    p(r('Table ') + field('SEQ Table', r('1')) + r(': Heights'), 'pStyle=Caption') +
      table(
        cell(r('a', 'b'), '<w:gridSpan w:val="2"/>'),
        cell('b', '<w:vMerge w:val="restart"/>') + cell('c'),
        cell('', '<w:vMerge/>') + cell('d'),
      ),
    '<table id="t"><caption>Heights</caption><tr><th colspan=2>a<tr><td rowspan=2>b<td>c<tr><td>d</table>',
  ],
  [
    'a figure, and a reference to its label',
    p(picture('dot')) +
      p(mark('_Ref2', r('Figure ') + field('SEQ Figure', r('1'))) + r('. A dot'), 'pStyle=Caption') +
      p(r('See ') + field('REF _Ref2', r('Figure 1'))),
    '![A dot](dot.png){#fig-a width=50%}\n\nSee @fig-a',
  ],
  [
    'a floating picture',
    p(r('a') + picture('dot', { frame: 'anchor' }) + r('b')),
    '<img src="dot.png" alt="A dot" width="50%">\n\nab',
  ],
  [
    'a text box, which the file holds twice',
    p(
      `${r('a')}<w:r><mc:AlternateContent><mc:Choice Requires="wps"><w:drawing><wp:anchor><wps:txbx><w:txbxContent>${p('b')}</w:txbxContent></wps:txbx></wp:anchor></w:drawing></mc:Choice><mc:Fallback><w:pict><w:txbxContent>${p('b')}</w:txbxContent></w:pict></mc:Fallback></mc:AlternateContent></w:r>`,
    ),
    'a\n\n::: text-box\nb\n:::',
  ],
  [
    'code',
    p('if (a) {', 'pStyle=Code') +
      p() +
      p('\t"b"', 'pStyle=Code') +
      p(r('a ') + r('--b', '<w:rFonts w:ascii="Consolas"/>')),
    '```\nif (a) {\n\n\t"b"\n```\n\na `--b`',
  ],
])('%s', async (_, body, markdown) => {
  const { book, diagnostics } = await chapterOf(body);
  expect(meaningOf(book)).toEqual(
    await markdownMeaning(`# Chapter 1\n\n${OPENING}\n\n${markdown}`, { 'dot.png': PNG }),
  );
  const codes = diagnostics.map(({ code }) => code).filter((code) => code !== 'guessed-roles');
  expect(codes).toEqual(['word-structure']);
});

test('tracked changes are accepted, and comments and hidden text are left out, with one warning', async () => {
  const { book, diagnostics } = await chapterOf(
    [
      p(
        `${r('a ')}<w:ins>${r('new ')}</w:ins><w:del><w:r><w:delText>old </w:delText></w:r></w:del><w:moveFrom>${r('moved ')}</w:moveFrom>`,
        '<w:rPr><w:del/></w:rPr>',
      ),
      p(
        `${r('b')}${r(' hid', 'vanish')}${r('den', 'rStyle=Secret')}<w:r><w:commentReference w:id="0"/></w:r><w:moveTo>${r(' moved')}</w:moveTo>`,
      ),
      table(`<w:trPr><w:del/></w:trPr>${cell('gone')}`),
    ].join(''),
  );
  expect(meaningOf(book)).toEqual(await markdownMeaning(`# Chapter 1\n\n${OPENING}\n\na new b moved`));
  expect(diagnostics.filter(({ severity }) => severity === 'warning')).toMatchObject([
    {
      code: 'editor-marks',
      line: 3,
      message: '4 tracked changes were accepted; 1 comment and 1 passage of hidden text were left out.',
    },
  ]);
});

test.each([
  [picture('old'), 'A picture in EMF format was left out.'],
  [picture('far'), 'A picture that is only linked to, and not stored in the file, was left out.'],
  [picture('none'), 'A picture is missing from the file, and was left out.'],
  [
    '<w:r><w:drawing><wp:inline><a:graphic><a:graphicData uri="x/chart"/></a:graphic></wp:inline></w:drawing></w:r>',
    'A chart was left out.',
  ],
  ['<w:r><w:sym w:font="Webdings" w:char="F021"/></w:r>', 'A symbol in the font Webdings was left out.'],
])('what cannot be shown is reported (%#)', async (content, message) => {
  expect((await chapterOf(p(r('a') + content))).said('left-out')).toEqual([message]);
});

test('a picture is cropped as in Word', async () => {
  const sizeOf = async (fill) => Object.values((await chapterOf(p(picture('dot', { fill })))).book.images)[0];
  const [whole, cropped] = [await sizeOf(''), await sizeOf('<a:srcRect l="25000" r="25000"/>')];
  expect(cropped).toMatchObject({ width: whole.width / 2, height: whole.height });
});

test.each([
  ['de-DE', 'Es war einmal.', 'de-DE'],
  ['en-US', 'Жили-были старик со старухой.', 'ru'],
])('a file marked %s that says "%s" is in %s', async (lang, text, expected) => {
  expect((await readWord(p(text), { lang })).book.metadata.lang).toBe(expected);
});

describe('equations', () => {
  const m = (name, ...content) => `<m:${name}>${content.join('')}</m:${name}>`;
  const t = (text, format = '') => m('r', format && m('rPr', format), m('t', text));
  const set = (name, value) => `<m:${name} m:val="${value}"/>`;
  test.each([
    [
      m('f', m('num', t('α+b')), m('den', m('rad', m('deg', t('3')), m('e', t('x'))))),
      '\\frac{\\alpha+b}{\\sqrt[3]{x}}',
    ],
    [m('sSubSup', m('e', t('x')), m('sub', t('i')), m('sup', t('2'))), 'x_{i}^{2}'],
    [m('nary', m('sub', t('0')), m('sup', t('∞')), m('e', t('f(x)'))), '\\int_{0}^{\\infty}f(x)'],
    [
      m(
        'd',
        m('dPr', set('begChr', '{'), set('endChr', '')),
        m('e', m('m', m('mr', m('e', t('1')), m('e', t('0'))))),
      ),
      '\\left\\{\\begin{matrix}1&0\\end{matrix}\\right.',
    ],
    [
      m(
        'func',
        m('fName', m('limLow', m('e', t('lim', set('sty', 'p'))), m('lim', t('n→0')))),
        m('e', t('a')),
      ),
      '\\lim_{n\\to0}a',
    ],
    [m('acc', m('e', t('x'))) + t('∈') + t('R', set('scr', 'double-struck')), '\\hat{x}\\in\\mathbb{R}'],
    [t('5% \\x{') + t('if a_b', '<m:nor/>'), '5\\%\\ \\backslash x\\{\\text{if a\\_b}'],
  ])('become TeX that can be read (%#)', async (omml, tex) => {
    const { book, said } = await chapterOf(
      p(r('a ') + m('oMath', omml)) + p(m('oMathPara', m('oMath', omml))),
    );
    expect(sectionInlines(book.sections[0]).at(-1)).toMatchObject({ kind: 'inline-math', tex });
    expect(book.sections[0].blocks.at(-1)).toMatchObject({ kind: 'equation', tex });
    expect(said('bad-math')).toEqual([]);
  });
});

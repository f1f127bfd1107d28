import { expect, test } from 'vitest';
import { cleanExtraCss } from '../../src/markup/css/extra-css.js';
import { preparedBook } from '../support/read.js';
import { all, epubOf, htmlOf, textOf, withSettings } from './outputs.js';

function clean(css, profile = 'epub') {
  const reported = [];
  return { css: cleanExtraCss(css, profile, ({ code }) => reported.push(code)), reported };
}

test.each([
  'p>em{color:red!important}',
  '@media (min-width:30em){.a::after{content:"url(x)"}}',
  '@namespace epub url(http://www.idpf.org/2007/ops);[epub|type~="toc"]{margin:0}',
  '.a{background:url(data:image/png;base64,AAAA)}',
  ':root{--gap:1em}.a{margin:var(--gap,2em)}',
  '@font-face{font-family:A;src:local(A)}',
])('keeps %s', (css) => {
  expect(clean(css)).toEqual({ css, reported: [] });
});

test.each([
  ['@import "other.css";', ''],
  ['@\\69mport url(other.css);', ''],
  ['@font-face{font-family:A;src:url(a.ttf)}', ''],
  ['a{top:0;background:url(https://example.org/a.png)}', 'a{top:0}'],
  ['a{top:0;background:URL( "a.png" )}', 'a{top:0}'],
  ['a{top:0;background:\\75rl(a.png)}', 'a{top:0}'],
  ['a{top:0;background:image-set("a.png" 1x)}', 'a{top:0}'],
  ['a{top:0;--picture:url(a.png)}', 'a{top:0}'],
  ['a{top:0;background:var(--none,url(a.png))}', 'a{top:0}'],
  ['@media print{a{top:0;cursor:url(a.png),auto}}', '@media print{a{top:0}}'],
  ['a{top:0;direction:rtl}', 'a{top:0}'],
  ['a{top:0;position:fixed}', 'a{top:0}'],
  ['a{top:0;color red}', 'a{top:0}'],
])('leaves out and reports the fault in %s', (css, rest) => {
  expect(clean(css)).toEqual({ css: rest, reported: ['simplified'] });
});

test('allows in HTML what only EPUB forbids', () => {
  expect(clean('a{direction:rtl;position:fixed}', 'html').reported).toEqual([]);
});

test('takes a byte-order mark, a charset, a stray semicolon and a missing brace quietly', () => {
  expect(clean('\uFEFF@charset "UTF-8";\r\na { top: 0;; }\r\nb { top: 0')).toEqual({
    css: 'a{top:0}b{top:0}',
    reported: [],
  });
});

test.each([
  'a::after{content:"</style><b>x"}',
  '</STYLE ><b>x</b>',
  '/*! </style><b>x */',
  'a{--x:</style><b>x}',
])('%s cannot close the style element', async (css) => {
  const { tree } = await htmlOf(withSettings(await preparedBook('Text.'), { ebook: { css } }));
  expect(all(tree, 'b')).toEqual([]);
  expect(textOf(all(tree, 'body')[0])).not.toContain('x<');
});

test('comes last in both formats, and is reported by both', async () => {
  const prepared = withSettings(await preparedBook('Text.'), {
    ebook: { css: '@import "a.css"; p { font-size: 9pt }' },
  });
  const [book, page] = [await epubOf(prepared), await htmlOf(prepared)];
  expect(book.file('style.css').toString()).toMatch(/p\{font-size:9pt\}$/);
  expect(textOf(all(page.tree, 'style')[0]).trim()).toMatch(/p\{font-size:9pt\}$/);
  for (const { diagnostics } of [book, page]) {
    expect(diagnostics).toMatchObject([{ code: 'simplified', message: expect.stringContaining('a.css') }]);
  }
  expect(book.meta('schema:accessibilityFeature')).not.toContain('displayTransformability');
});

test('may select by epub:type', async () => {
  const css = '[epub|type~="chapter"] { margin: 0 }';
  const { file } = await epubOf(withSettings(await preparedBook('Text.'), { ebook: { css } }));
  expect(file('style.css').toString()).toMatch(/^@namespace epub "http:\/\/www.idpf.org\/2007\/ops";/);
});

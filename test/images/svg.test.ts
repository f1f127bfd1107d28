import { expect, test } from 'vitest';
import { isPlainSvg, suitsPdfkit } from '../../src/images/plain-svg.js';
import { examineImage } from '../../src/images/probe.js';
import { renderSvg } from '../../src/images/render-svg.js';
import { cleanRoot, cleanTree } from '../../src/images/svg.js';
import { countDrawn } from '../../src/images/svg-reuse.js';
import { parseSvg, writeSvg } from '../../src/images/svg-tree.js';
import { svgOf } from '../support/pictures.js';

const inside = (svg) => svg.replace(/^<svg[^>]*>|<\/svg>$/g, '');

test.each([
  ['<script>alert(1)</script><g onclick="x()"/>', '<g></g>', []],
  ['<a href="javascript:x()"><path d="M0 0"/></a>', '<g><path d="M0 0"></path></g>', []],
  ['<set attributeName="href" to="secret.png"/>', '', []],
  ['<image xlink:href="../secret.png"/>', '', ['../secret.png']],
  ['<image xmlns:l="http://www.w3.org/1999/xlink" l:href="file:///secret.png"/>', '', ['file:///secret.png']],
  ['<use href="other.svg#a"/><use href="#a"/>', '<use xlink:href="#a"></use>', ['other.svg#a']],
  ['<g fill="url(other.svg#p)" stroke="url(#p)"/>', '<g fill="none" stroke="url(#p)"></g>', ['other.svg#p']],
  ['<style>@import "a.css"; g{fill:red}</style>', '<style> g{fill:red}</style>', ['@import "a.css";']],
  ['<style>g{fill:\\75rl(a.svg)}</style>', '<style>g{fill:}</style>', ['\\75rl(a.svg)']],
  ['<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="secret.txt"/>', '', []],
  ['<text>a &lt; b &amp; c</text>', '<text>a &lt; b &amp; c</text>', []],
])('cleans %s', (content, cleaned, dropped) => {
  const result = cleanSvg(svgOf(content));
  expect([inside(result.svg), result.dropped]).toEqual([cleaned, dropped]);
});

test('keeps a label written in HTML, as text', () => {
  const label = '<foreignObject width="80" height="40"><div><p>First<br/>Second</p></div></foreignObject>';
  expect(inside(cleanSvg(svgOf(label)).svg)).toMatch(
    /<text x="40" y="10"[^>]*>First<\/text><text x="40" y="30"[^>]*>Second</,
  );
});

test('reads the entities that Illustrator declares, and no outside one', () => {
  const body = '<svg xmlns="&ns;" width="1" height="1"/>';
  expect(cleanSvg(`<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]>${body}`).svg).toContain(
    'viewBox="0 0 1 1"',
  );
  expect(() => cleanSvg(`<!DOCTYPE svg [<!ENTITY ns SYSTEM "secret.txt">]>${body}`)).toThrow(/&ns;/);
});

test.each([
  [
    true,
    '<g inkscape:label="a" xmlns:inkscape="i"><path d="M0 0h9" style="fill:#f00;stroke-width:2px"/></g>',
  ],
  [true, '<style>.a, .b { fill: red }</style><text class="a" x="1">Café</text>'],
  [false, '<style>g > path { fill: red }</style>'],
  [false, '<path d="M0 0" fill="var(--ink)"/>'],
  [false, '<filter id="f"/>'],
  [false, '<text>潮</text>'],
  [false, '<g id="a"/><g id="a"/>'],
  [false, '<use href="#gone"/>'],
  [false, '<g fill="url(#gone)"/>'],
  [false, '<style>g { fill: url(#gone) }</style>'],
  [false, '<g x="1"/>'],
])('plain is %s for %s', (plain, content) => {
  expect(isPlainSvg(cleanTree(svgOf(content)))).toBe(plain);
});

test.each([
  [
    'a style sheet that an element overrules, as matplotlib writes',
    '<style>*{stroke-linecap: butt}</style><path id="space"/><use href="#space" style="stroke-linecap: square"/>',
  ],
  [
    'letters as symbols, as cairo writes',
    '<symbol overflow="visible" id="a"><path d=""/></symbol><use href="#a"/>',
  ],
  ['a colour that a child changes', '<g fill="currentColor"><text color="red">a</text></g>'],
  ['a part that is drawn 65,536 times', `${doubling(16)}<text>a</text>`],
])('%s is plain, but not for svg-to-pdfkit', (_, content) => {
  const root = cleanTree(svgOf(content));
  expect([isPlainSvg(root), suitsPdfkit(root)]).toEqual([true, false]);
});

test('currentColor suits svg-to-pdfkit where no child can change it', () => {
  expect(suitsPdfkit(cleanTree(svgOf('<g color="red"><path d="M0 0h1" fill="currentColor"/></g>')))).toBe(
    true,
  );
});

test.each([
  ['<g><rect id="a"/><use href="#a"/></g>', 5, 1],
  ['<defs><rect id="a"/></defs><symbol><use href="#a"/></symbol>', 1, 0],
  ['<symbol id="a"><rect/></symbol><use href="#a"/>', 4, 1],
  ['<defs><rect id="a"/><g><mask id="m"><use href="#a"/></mask></g></defs><g mask="url(#m)"/>', 5, 1],
  ['<clipPath id="c"><rect/></clipPath><g clip-path="url(#c)"/><g style="clip-path: url(\'#c\')"/>', 7, 0],
  ['<linearGradient id="g"><stop/></linearGradient><rect fill="url(#g)" stroke="url(#g)"/>', 4, 0],
  ['<g id="a"><use href="#a"/></g>', 3, 1],
  [doubling(3), 31, 15],
])('counts what is drawn of %s', (content, elements, uses) => {
  const root = cleanTree(svgOf(content));
  expect([countDrawn(root), countDrawn(root, 'use')]).toEqual([elements, uses]);
});

test('counts a chain of parts that is longer than the call stack', () => {
  const links = Array.from({ length: 30_000 }, (_, index) => `<use id="a${index}" href="#a${index + 1}"/>`);
  expect(countDrawn(cleanTree(svgOf(`<defs>${links.join('')}</defs><use href="#a0"/>`)), 'use')).toBe(30_001);
});

test('a small file that draws a thousand million parts is past the limit', async () => {
  expect((await examineImage(Buffer.from(svgOf(doubling(30))))).probed).toEqual({
    pastLimit: true,
    problem: expect.stringContaining('10 million elements'),
  });
});

test('one that the rasteriser would give up on stays a drawing, or else is refused by name', async () => {
  const bytes = Buffer.from(svgOf(`${doubling(18)}<desc>${'x'.repeat(1_000_000)}</desc>`));
  const render = (svg) => renderSvg({ name: 'plot.svg' }, bytes, { maxWidth: 100, maxHeight: 100, svg });
  expect((await render('keep')).type).toBe('image/svg+xml');
  await expect(render(100)).rejects.toMatchObject({
    message: expect.stringMatching(/plot\.svg.*500,000 times/),
    hint: 'Export it as PNG.',
  });
});

/** A square, drawn 2 to the power of `times` times. */
function doubling(times) {
  const twice = (_, index) => `<g id="a${index + 1}"><use href="#a${index}"/><use href="#a${index}"/></g>`;
  const parts = Array.from({ length: times }, twice).join('');
  return `<defs><rect id="a0" width="5" height="5"/>${parts}</defs><use href="#a${times}"/>`;
}

function cleanSvg(text) {
  const dropped = new Set();
  return { svg: writeSvg(cleanRoot(parseSvg(text), dropped)), dropped: [...dropped] };
}

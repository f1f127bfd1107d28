import { expect, test } from 'vitest';
import { isPlainSvg, suitsPdfkit } from '../../src/images/plain-svg.js';
import { cleanRoot, cleanTree } from '../../src/images/svg.js';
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
])('%s is plain, but not for svg-to-pdfkit', (_, content) => {
  const root = cleanTree(svgOf(content));
  expect([isPlainSvg(root), suitsPdfkit(root)]).toEqual([true, false]);
});

function cleanSvg(text) {
  const dropped = new Set();
  return { svg: writeSvg(cleanRoot(parseSvg(text), dropped)), dropped: [...dropped] };
}

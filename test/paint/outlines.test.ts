// Poppler's picture of a drawing in a PDF is librsvg's picture of its SVG.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { print } from '../../src/formats/print/format.js';
import { cleanTree } from '../../src/images/svg.js';
import { drawingOf } from '../../src/paint/pdf/drawings/drawing.js';
import { outlinesOf } from '../../src/paint/pdf/drawings/outlines.js';
import { createDocument } from '../../src/paint/pdf/pdfkit.js';
import { folderWith } from '../support/folder.js';
import { describeWith } from '../support/needs.js';
import { pdfImages, pdfPicture, pdfSource } from '../support/pdf.js';
import { svgOf } from '../support/pictures.js';
import { preparedBook } from '../support/read.js';
import { render } from '../support/render.js';

const SIZE = { width: 200, height: 100 };
const outlines = (svg) => outlinesOf(cleanTree(svg), SIZE);

async function asPdf(svg) {
  const document = createDocument({ objectStreams: false, pdfVersion: '1.7' });
  const resources = { readAsset: async () => Buffer.from(svg) };
  const embed = await drawingOf({ asset: 'a', ...SIZE }, { navigation: {} }, 'rgb', resources, false);
  document.addPage({ size: [SIZE.width, SIZE.height] });
  document.page.xobjects.Drawing = embed(document);
  document.addContent(`${SIZE.width} 0 0 -${SIZE.height} 0 ${SIZE.height} cm /Drawing Do`);
  document.end();
  const path = join(folderWith(), 'drawing.pdf');
  writeFileSync(path, await buffer(document));
  return path;
}

/** Drawn large and then reduced, since the two programs smooth edges differently. */
const pixelsOf = (image) => image.flatten({ background: 'white' }).resize(100, 50).raw().toBuffer();

const BAR = 'M20 20h60v40';
const DRAWINGS = {
  shapes: `<rect x="5%" y="10" width="40" height="30%" fill="red"/><rect x="60" y="9" width="40" height="40" rx="30"/>
    <rect x="110" y="9" width="40" height="40" rx="4" ry="15" fill="#0a0"/><circle cx="25" cy="75" r="15" fill="rgb(0%, 0%, 80%)"/>
    <ellipse cx="70" cy="75" rx="22" ry="9" fill="Teal"/><line x1="100" y1="60" x2="130" y2="90" stroke="black" stroke-width="4px"/>
    <polyline points="140,90 150,60 160 90" fill="gold" stroke="navy" stroke-width="3"/><polygon points="170,90 180,10 190,90" fill="none" stroke="navy" stroke-width="3"/>
    <rect width="0" height="99" stroke="red" stroke-width="9"/><path id="space"/>`,
  'every command of a path':
    '<path d="M10 50q20-60 40 0t40 0c0-40 20-40 20 0s20 40 20 0a20 30 15 1120 9V90H30zl9-30h9z" stroke="red" stroke-width="3"/>',
  'rules of filling':
    '<path d="M9 9h80v80H9zM29 29h40v40H29z" fill-rule="evenodd"/><path d="M109 9h80v80h-80zM129 29h40v40h-40z"/>',
  pens: `<g fill="none" stroke="blue" stroke-width="12"><path d="${BAR}" stroke-linecap="round" stroke-linejoin="bevel"/>
    <path d="M110 30l70 8-70 8" stroke-linecap="square"/><path d="M110 65l40 8-40 8" stroke-miterlimit="20"/>
    <path d="M9 80h90" stroke-dasharray="0 20" stroke-linecap="round"/><path d="M9 45h50" stroke-dasharray="9,4,2" stroke-dashoffset="-5"/>
    <path d="M0 0h200" stroke-width="0"/></g>`,
  transforms: `<g transform="translate(60 9) rotate(30 9 9)scale(1,.5)"><path d="${BAR}" transform="skewX(20)" stroke="red" stroke-width="9"/></g>
    <path d="${BAR}" transform="matrix(-1 0 0 1 200 2e1)"/>`,
  'numbers that run together': `<path d="${BAR}" transform="translate(100-10)"/><path d="${BAR}" transform="matrix(.7.7-.7.7 60 10),scale(.5.9)"/>`,
  'a rule of clipping from further out': `<g clip-rule="evenodd"><clipPath id="c"><path d="M9 9h180v80H9zM50 30h100v40H50z"/></clipPath></g>
    <rect width="200" height="100" clip-path="url(#c)"/>`,
  'the cascade': `<style>#one { fill: green } .a, .b { fill: blue } rect { fill: red } * { stroke-width: 6 }</style>
    <g color="orange" stroke="black" stroke-width="1"><rect width="30" height="90" fill="gold"/><rect x="40" width="30" height="90" class="x b"/>
    <rect x="80" width="30" height="90" class="a" id="one"/><rect x="120" width="30" height="90" class="a" style="fill: currentColor"/>
    <g fill="pink"><circle cx="175" cy="30" r="18" fill="inherit"/></g></g>`,
  'what is hidden': `<g display="none"><path d="${BAR}"/></g><g visibility="hidden"><circle r="30"/><circle cx="150" cy="50" r="30" visibility="visible"/></g>`,
  'letters as matplotlib and cairo write them': `<defs><path id="a" d="M0 0h1900v-1900z" transform="scale(0.015625)"/>
    <symbol overflow="visible" id="b"><path style="stroke:none;" d="M0 0h30v-30z"/></symbol></defs>
    <g style="fill: red"><use href="#a" x="9" y="50"/><use href="#b" x="30" y="30" transform="scale(2)" fill="blue"/></g>`,
  clipping: `<clipPath id="c" transform="translate(20)"><circle cx="15" cy="25" r="20" transform="scale(2)"/></clipPath>
    <clipPath id="d"><path d="M0 9h80v80H0zM20 29h40v40H20z" clip-rule="evenodd"/></clipPath>
    <g clip-path="url(#c)"><rect width="60" height="99" fill="red"/></g>
    <rect width="60" height="99" style="clip-path: url(#d)" transform="translate(110)"/><circle cx="190" cy="50" r="9"/>`,
  opacity: `<rect y="40" width="200" height="20"/><g opacity="0.5"><circle cx="30" cy="50" r="25" fill="red"/><circle cx="50" cy="50" r="25" fill="blue" opacity="0.8"/></g>
    <circle cx="110" cy="50" r="22" fill="red" stroke="blue" stroke-width="14" fill-opacity="0.6" stroke-opacity="0.5"/>
    <circle cx="170" cy="50" r="22" fill="red" stroke="blue" stroke-width="14" opacity="0.5"/>`,
};

describeWith(['pdftoppm', 'pdfimages', 'qpdf'], 'a drawing without text', () => {
  test.each([
    ...Object.entries(DRAWINGS).map(([name, content]) => [name, svgOf(content)]),
    ...['', 'preserveAspectRatio="none"'].map((fit) => [
      `a view box of another shape ${fit}`,
      svgOf(`<path d="${BAR}"/>`, `width="200" height="100" viewBox="10,-10,80,80" ${fit}`),
    ]),
  ])('is drawn as librsvg draws it: %s', async (_, svg) => {
    expect(outlines(svg)).toBeDefined();
    const ours = await pixelsOf(sharp(await pdfPicture(await asPdf(svg), 1, 576)));
    const theirs = await pixelsOf(sharp(await sharp(Buffer.from(svg), { density: 576 }).png().toBuffer()));
    expect(theirs.some((value) => value < 128)).toBe(true);
    expect(Math.max(...ours.map((value, at) => Math.abs(value - theirs[at])))).toBeLessThan(32);
  });

  test.each(['', 'print: { color: true, standard: pdf/x-1a }'])(
    'stays a drawing in print, though it is clipped %s',
    async (settings) => {
      const prepared = await preparedBook({
        'codexis.yaml': `title: T\n${settings}`,
        'a.md': '# One\n\n![A drawing](d.svg)\n',
        'd.svg': svgOf(DRAWINGS.clipping),
      });
      const { path } = await render(print, prepared);
      expect(await pdfImages(path)).toEqual([]);
      expect(await pdfSource(path)).not.toMatch(/\/(SMask|Transparency|DeviceRGB)|\d (rg|RG)$/m);
    },
  );
});

test('a very small scale keeps its digits', () => {
  const { content } = outlines(svgOf('<path d="M0 0h2e7v2e7z" transform="scale(4.4e-6)"/>'));
  expect(content).toContain('0.000004400 0 0 0.000004400 0 0 cm');
});

const doubling = (step) => `<g id="g${step + 1}"><use href="#g${step}"/><use href="#g${step}"/></g>`;

test.each([
  ['text', '<text>Tide</text>'],
  ['a gradient', `<linearGradient id="g"/><path d="${BAR}" fill="url(#g)"/>`],
  ['a colour that has no such name', `<path d="${BAR}" fill="sea"/>`],
  ['a faulty path', '<path d="M0 0h9v9x"/>'],
  ['a length in ems', '<circle r="2em"/>'],
  ['a number too large', '<path d="M0 0h1e30v9"/>'],
  ['a faulty transform', `<path d="${BAR}" transform="rotate(9 9)"/>`],
  [
    'units too large to round',
    '<path d="M0 0h.001" stroke="red" stroke-width=".00002" transform="scale(1e5)"/>',
  ],
  ['a distant origin', '<circle cy="5400000" r="9" transform="translate(0 -5400000)"/>'],
  ['translucent parts in tiny units', '<g transform="scale(1e-5)"><circle r="9e6" opacity="0.5"/></g>'],
  ['a square dot', '<path d="M9 9h9M50 50h0" stroke="red" stroke-linecap="square"/>'],
  ['a drawing inside it', `<svg width="9" height="9"><path d="${BAR}"/></svg>`],
  ['a symbol that clips', `<symbol id="s"><path d="${BAR}"/></symbol><use href="#s"/>`],
  [
    'a clipping path of two shapes',
    `<clipPath id="c"><circle r="9"/><circle r="5"/></clipPath><circle r="20" clip-path="url(#c)"/>`,
  ],
  ['a part that uses itself', '<g id="g"><use href="#g"/></g>'],
  [
    'a part that is used a billion times',
    `<path id="g0" d="${BAR}"/>${Array.from({ length: 30 }, (_, step) => doubling(step)).join('')}`,
  ],
])('a drawing with %s is left to others', (_, content) => {
  expect(outlines(svgOf(content))).toBeUndefined();
});

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { build, corpus, median, ROOT, run } from './measure.js';
import { NOVEL, peerPdf } from './peers.js';

/** A line of at least this share of the measure is a justified one. */
const FULL_LINE = 0.925;
const PAGE_WIDTH = 432;

const themeFile = (name) => parse(readFileSync(join(ROOT, 'themes', name), 'utf8'));

/** The 99th percentile of the word spaces in full lines over their median, as poppler sees them. */
async function unevenness(pdf, measure) {
  await run('pdftotext', ['-bbox-layout', pdf, `${pdf}.html`]);
  const lines = readFileSync(`${pdf}.html`, 'utf8').split('<line ').slice(1);
  const gaps = lines.flatMap((line) => {
    const words = [...line.matchAll(/<word xMin="([\d.]+)" \S+ xMax="([\d.]+)"/g)].map(([, left, right]) => [
      +left,
      +right,
    ]);
    if (words.at(-1)[1] - words[0][0] < FULL_LINE * measure) return [];
    return words.slice(1).map(([left], index) => left - words[index][1]);
  });
  gaps.sort((a, b) => a - b);
  return gaps[Math.floor(gaps.length * 0.99)] / median(gaps);
}

export default async function* (folder) {
  const book = corpus('moby-dick.md');
  const base = themeFile('base.yaml');
  for (const file of readdirSync(join(ROOT, 'themes')).filter((name) => name !== 'base.yaml')) {
    const { justify, faces, margins, 'font-size': size } = { ...base, ...themeFile(file) };
    if (!justify) continue;
    const theme = file.replace('.yaml', '');
    // Typst gets the theme's face, size and measure.
    const page = { face: faces.body.replaceAll('-', ' '), size, inner: margins.inner, outer: margins.outer };
    const measure = PAGE_WIDTH - Number.parseFloat(page.inner) - Number.parseFloat(page.outer);
    const variables = Object.entries(page).map(([key, value]) => `--variable=${key}:${value}`);
    await Promise.all([
      build(folder, book, 'pdf', { flags: ['--theme', theme] }),
      peerPdf(folder, book, NOVEL, ...variables),
    ]);
    const us = await unevenness(join(folder, 'out/moby-dick.pdf'), measure);
    const them = await unevenness(join(folder, 'peer.pdf'), measure);
    yield {
      work: `Word spaces in Moby-Dick in ${theme}, 99th percentile over median`,
      measured: `${us.toFixed(2)}; Typst ${them.toFixed(2)}`,
      value: us / them,
      unit: ' of Typst’s',
      atMost: 1,
    };
  }
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, corpus, median, run } from './measure.js';
import { NOVEL, peerPdf } from './peers.js';

/** Both set a measure of 324 pt. A line nearly that long is a justified one. */
const FULL_LINE = 300;

/** The 99th percentile of the word spaces in full lines over their median, as poppler sees them. */
async function unevenness(pdf) {
  await run('pdftotext', ['-bbox-layout', pdf, `${pdf}.html`]);
  const lines = readFileSync(`${pdf}.html`, 'utf8').split('<line ').slice(1);
  const gaps = lines.flatMap((line) => {
    const words = [...line.matchAll(/<word xMin="([\d.]+)" \S+ xMax="([\d.]+)"/g)].map(([, left, right]) => [
      +left,
      +right,
    ]);
    if (words.at(-1)[1] - words[0][0] < FULL_LINE) return [];
    return words.slice(1).map(([left], index) => left - words[index][1]);
  });
  gaps.sort((a, b) => a - b);
  return gaps[Math.floor(gaps.length * 0.99)] / median(gaps);
}

export default async function* (folder) {
  const book = corpus('moby-dick.md');
  await build(folder, book, 'pdf');
  await peerPdf(folder, book, NOVEL);
  const us = await unevenness(join(folder, 'out/moby-dick.pdf'));
  const them = await unevenness(join(folder, 'peer.pdf'));
  yield {
    work: 'Word spaces in Moby-Dick, 99th percentile over median',
    measured: `${us.toFixed(2)}; Typst ${them.toFixed(2)}`,
    value: us / them,
    unit: ' of Typst’s',
    atMost: 1,
  };
}

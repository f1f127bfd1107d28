import { build, corpus, megabytes, peakMemory } from './measure.js';
import { NOVEL, pandocToTypst, typst } from './peers.js';

export default async function* (folder) {
  const book = corpus('war-and-peace.md');
  await pandocToTypst(folder, book, NOVEL);
  const them = (await peakMemory(() => typst(folder))).total;
  const us = (await peakMemory(() => build(folder, book, 'pdf,epub,html'))).total;
  yield {
    work: 'War and Peace to PDF + EPUB + HTML, peak memory of all processes',
    measured: `${megabytes(us)}; Typst, PDF alone ${megabytes(them)}`,
    value: us / them,
    unit: ' of Typst’s',
    atMost: 0.5,
  };
}

import { build, corpus, megabytes, peakMemory, race, seconds } from './measure.js';
import { NOVEL, peerEpub, peerHtml, peerPdf, typst } from './peers.js';

const ROUNDS = 5;

export default async function* (folder) {
  const book = corpus('moby-dick.md');
  const all = () => build(folder, book, 'pdf,epub,html');
  const peersAtOnce = () =>
    Promise.all([peerPdf, peerEpub, peerHtml].map((peer) => peer(folder, book, NOVEL)));
  const contests = [
    ['PDF + EPUB + HTML', all, 'pandoc and Typst, all at once', peersAtOnce, 5],
    ['PDF', () => build(folder, book, 'pdf'), 'Typst alone', () => typst(folder), 3],
    ['EPUB', () => build(folder, book, 'epub'), 'pandoc', () => peerEpub(folder, book, NOVEL), 6],
  ];
  for (const [formats, ours, peer, theirs, atLeast] of contests) {
    const [us, them] = await race(ROUNDS, ours, theirs);
    const measured = `${seconds(us)}; ${peer} ${seconds(them)}`;
    yield { work: `Moby-Dick to ${formats}, cold`, measured, value: them / us, unit: '× as fast', atLeast };
  }
  const { total, largest } = await peakMemory(all);
  const measured = `all processes together ${megabytes(total)}`;
  yield {
    work: 'Moby-Dick to all three, largest process',
    measured,
    value: largest,
    unit: ' MB',
    atMost: 400,
  };
}

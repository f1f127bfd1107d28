import { build, corpus, megabytes, peakMemory, race, seconds } from './measure.js';
import { NOVEL, peerEpub, peerHtml, peerPdf, typst } from './peers.js';

const ROUNDS = 5;

export default async function* (folder) {
  const book = corpus('moby-dick.md');
  const peersAtOnce = () =>
    Promise.all([peerPdf, peerEpub, peerHtml].map((peer) => peer(folder, book, NOVEL)));
  const contests = [
    ['pdf,epub,html', 'pandoc and Typst, all at once', peersAtOnce, 5],
    ['pdf', 'Typst alone', () => typst(folder), 3],
    ['epub', 'pandoc', () => peerEpub(folder, book, NOVEL), 6],
  ];
  for (const [formats, peer, theirs, atLeast] of contests) {
    const [us, them] = await race(ROUNDS, () => build(folder, book, formats), theirs);
    const work = `Moby-Dick to ${formats.toUpperCase().replaceAll(',', ' + ')}, cold`;
    const measured = `${seconds(us)}; ${peer} ${seconds(them)}`;
    yield { work, measured, value: them / us, unit: '× as fast', atLeast };
  }
  const { total, largest } = await peakMemory(() => build(folder, book, 'pdf,epub,html'));
  const measured = `all processes together ${megabytes(total)}`;
  yield {
    work: 'Moby-Dick to all three, largest process',
    measured,
    value: largest,
    unit: ' MB',
    atMost: 400,
  };
}

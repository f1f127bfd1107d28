import { join } from 'node:path';
import { PEER_FLAGS, textbookIn } from './generated-textbook.js';
import { build, megabytes, peakMemory, race, seconds } from './measure.js';
import { peerEpub, peerHtml, peerPdf } from './peers.js';

const ROUNDS = 3;
const FORMATS = 'pdf,epub,html';
/** Those of the theme `technical`. */
const PEER_PAGE = ['size:9.75', 'inner:57pt', 'outer:42pt'].map((value) => `--variable=${value}`);

export default async function* (folder) {
  const { book, chapters, save } = await textbookIn(folder);
  let round = 0;
  const again = () => build(folder, book, FORMATS, { cache: join(folder, `kept-${round}`) });
  const [first, ...rest] = chapters;
  const flags = [...rest, ...PEER_FLAGS];
  const [cold, edited, them] = await race(
    ROUNDS,
    () => {
      round++;
      save('Skerrow');
      return again();
    },
    () => {
      save('Harwich');
      return again();
    },
    () =>
      Promise.all([
        peerPdf(book, first, ...flags, ...PEER_PAGE),
        ...[peerEpub, peerHtml].map((peer) => peer(book, first, ...flags, '--mathml')),
      ]),
  );
  const work = 'The textbook to PDF + EPUB + HTML';
  yield {
    work: `${work}, cold`,
    measured: `${seconds(cold)}; pandoc and Typst, all at once ${seconds(them)}`,
    value: them / cold,
    unit: '× as fast',
    atLeast: 3,
  };
  yield {
    work: 'The textbook again, after a one-word edit',
    measured: `${seconds(edited)}; cold ${seconds(cold)}`,
    value: edited / cold,
    unit: ' of cold',
    atMost: 0.15,
  };
  const { total, largest } = await peakMemory(() => build(folder, book, FORMATS));
  yield {
    work: `${work}, peak memory of all processes`,
    measured: `the largest ${megabytes(largest)}`,
    value: total,
    unit: ' MB',
    atMost: 1000,
  };
}

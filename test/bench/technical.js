import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, corpus, race, seconds } from './measure.js';
import { peerEpub, peerPdf } from './peers.js';

/** The chapters as one file. Typst refuses a link to a label that is absent, so links within the book become text. */
function joinForPeers(source) {
  const read = (name) => readFileSync(join(source, name), 'utf8');
  const chapters = [...read('SUMMARY.md').matchAll(/\]\(([^)]+)\)/g)].map(([, name]) => read(name));
  return chapters
    .join('\n\n')
    .replace(/^(\s*```)rust\S+/gm, '$1rust')
    .replace(/\]\(#[^)]*\)/g, '](https://example.com)')
    .replace(/^(\[[^\]]+\]:\s*)#.*$/gm, '$1https://example.com');
}

export default async function* (folder) {
  const book = corpus('nomicon');
  cpSync(join(book, 'src/img'), join(folder, 'img'), { recursive: true });
  writeFileSync(join(folder, 'nomicon.md'), joinForPeers(join(book, 'src')));
  const flags = ['-f', 'gfm', '-M', 'title=The Rustonomicon'];
  const [us, them] = await race(
    5,
    () => build(folder, book, 'pdf,epub'),
    () => Promise.all([peerPdf, peerEpub].map((peer) => peer(folder, 'nomicon.md', ...flags))),
  );
  const measured = `${seconds(us)}; pandoc and Typst, all at once ${seconds(them)}`;
  yield {
    work: 'The Nomicon to PDF + EPUB, cold',
    measured,
    value: them / us,
    unit: '× as fast',
    atLeast: 2,
  };
}

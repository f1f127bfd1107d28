import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { novelInWord } from '../support/word-files.js';
import { build, corpus, race, seconds } from './measure.js';
import { peerEpub } from './peers.js';

const ROUNDS = 5;

export default async function* (folder) {
  const markdown = corpus('pride-and-prejudice.md');
  for (const kind of ['styled', 'unstyled']) {
    const book = join(folder, `${kind}.docx`);
    writeFileSync(book, novelInWord(readFileSync(markdown, 'utf8'), { styled: kind === 'styled' }));
    const [word, plain, pandoc] = await race(
      ROUNDS,
      () => build(folder, book, 'epub'),
      () => build(folder, markdown, 'epub'),
      () => peerEpub(folder, book),
    );
    const work = `Pride and Prejudice, ${kind} Word file to EPUB, cold`;
    yield {
      work,
      measured: `${seconds(word)}; from Markdown ${seconds(plain)}`,
      value: word / plain,
      unit: '× the time',
      atMost: 2,
    };
    yield {
      work,
      measured: `${seconds(word)}; pandoc ${seconds(pandoc)}`,
      value: pandoc / word,
      unit: '× as fast',
      atLeast: 3,
    };
  }
}

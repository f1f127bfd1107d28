import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, corpus, median, roundsOf, seconds, timed } from './measure.js';

const ROUNDS = 5;

const SETTINGS = `editions:
  kindle: { formats: [epub], store: kdp }
  apple: { formats: [epub], store: apple }
  kobo: { formats: [epub], store: kobo }
  direct: { formats: [epub] }
`;
const LINK = `[The next book](https://example.org/){kdp="https://example.org/k" apple="https://example.org/a" kobo="https://example.org/o"}`;

/** The processor's seconds that this process's finished children have used, with their own children's. */
function childSeconds() {
  const [user, system] = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ').slice(13, 15);
  return (Number(user) + Number(system)) / 100;
}

export default async function* (folder) {
  writeFileSync(
    join(folder, 'novel.md'),
    `${readFileSync(corpus('pride-and-prejudice.md'), 'utf8')}\n\n${LINK}\n`,
  );
  writeFileSync(join(folder, 'codexis.yaml'), SETTINGS);
  const runs = { kindle: [], all: [] };
  for (let round = 0; round < roundsOf(ROUNDS); round++) {
    for (const [edition, measures] of Object.entries(runs)) {
      const before = childSeconds();
      const { time } = await timed(() =>
        build(folder, 'novel.md', 'epub', { flags: ['--edition', edition] }),
      );
      measures.push({ time, 'processor time': childSeconds() - before });
    }
  }
  for (const measure of ['time', 'processor time']) {
    const [one, four] = Object.values(runs).map((measures) => median(measures.map((run) => run[measure])));
    const work = `Four ebook editions that differ in a link, against one: ${measure}`;
    yield { work, measured: `${seconds(four)}; ${seconds(one)}`, value: four / one, unit: '×', atMost: 2 };
  }
}

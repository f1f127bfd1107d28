import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, corpus, race, seconds } from './measure.js';

export default async function* (folder) {
  const text = readFileSync(corpus('moby-dick.md'), 'utf8');
  const save = (name) =>
    writeFileSync(join(folder, 'book.md'), text.replace('Call me Ishmael', `Call me ${name}`));
  let round = 0;
  const again = () => build(folder, 'book.md', 'pdf,epub,html', { cache: join(folder, `kept-${round}`) });
  const [cold, unchanged, edited] = await race(
    5,
    () => {
      round++;
      save('Ishmael');
      return again();
    },
    again,
    () => {
      save('Jonah');
      return again();
    },
  );
  for (const [work, time, atMost] of [
    ['Moby-Dick again, unchanged', unchanged, 0.15],
    ['Moby-Dick again, after a one-word edit', edited, 0.5],
  ]) {
    yield {
      work,
      measured: `${seconds(time)}; cold ${seconds(cold)}`,
      value: time / cold,
      unit: ' of cold',
      atMost,
    };
  }
}

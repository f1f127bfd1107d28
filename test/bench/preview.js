import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, corpus, median, race, seconds } from './measure.js';
import { timeEdits } from './preview-edits.js';

export default async function* (folder) {
  const text = readFileSync(corpus('moby-dick.md'), 'utf8');
  const save = (name) =>
    writeFileSync(join(folder, 'book.md'), text.replace('Call me Ishmael', `Call me ${name}`));
  save('Ishmael');
  const [cold] = await race(5, () => build(folder, 'book.md', 'pdf'));

  const times = await timeEdits(folder, 'book.md', { chapter: 'Loomings', words: 'Call me Ishmael', save });
  yield {
    work: 'Moby-Dick in the preview, from a one-word edit to the page on screen',
    measured: `${seconds(median(times))} (slowest ${seconds(Math.max(...times))}); cold PDF ${seconds(cold)}`,
    value: median(times) / cold,
    unit: ' of cold',
    atMost: 0.2,
  };
}

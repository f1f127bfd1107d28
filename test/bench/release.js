// A plain book must not pay for features that it does not use.
import { join } from 'node:path';
import { build, corpus, ROOT, race, seconds } from './measure.js';
import { releasedCommand } from './released-command.js';

export default async function* (folder) {
  const command = await releasedCommand(folder);
  for (const [work, book, formats, rounds, atMost] of [
    ['Moby-Dick to PDF + EPUB + HTML', corpus('moby-dick.md'), 'pdf,epub,html', 15, 1.25],
    ['A ten-page story to PDF + EPUB', join(ROOT, 'fixtures/story.md'), 'pdf,epub', 15, 1.7],
  ]) {
    const [now, then] = await race(
      rounds,
      () => build(folder, book, formats),
      () => build(folder, book, formats, { command }),
    );
    const measured = `${seconds(now)}; ${seconds(then)}`;
    yield {
      work: `${work}, cold, against the first release`,
      measured,
      value: now / then,
      unit: '×',
      atMost,
    };
  }
}

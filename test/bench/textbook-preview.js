import { textbookIn } from './generated-textbook.js';
import { build, median, seconds, timed } from './measure.js';
import { timeEdits } from './preview-edits.js';

export default async function* (folder) {
  const { book, save, title, words } = await textbookIn(folder);
  const { time: cold } = await timed(() => build(folder, book, 'pdf,epub,html'));
  const times = await timeEdits(folder, book, { chapter: title, words, save });
  yield {
    work: 'The textbook in the preview, from a one-word edit to the page on screen',
    measured: `${seconds(median(times))} (slowest ${seconds(Math.max(...times))}); three formats, cold ${seconds(cold)}`,
    value: median(times) / cold,
    unit: ' of cold',
    atMost: 0.05,
  };
}

import { catalogue } from './catalogue.js';
import { build, megabytes, peakMemory, seconds, timed } from './measure.js';

/** Seldom enough not to slow the run that is timed. */
const SAMPLE_MS = 200;

async function measure(folder, count) {
  const books = catalogue(folder, count);
  let timing;
  const memory = await peakMemory(async () => {
    timing = await timed(() => build(folder, books, 'pdf,epub,html'));
  }, SAMPLE_MS);
  return { ...timing, ...memory };
}

export default async function* (folder) {
  const few = await measure(folder, 100);
  const many = await measure(folder, 1000);
  const work = '1,000 short books against 100';
  const times = `${seconds(many.time)}; ${seconds(few.time)}`;
  yield { work: `${work}: time`, measured: times, value: many.time / few.time, unit: '×', atMost: 11 };
  const sizes = `${megabytes(many.total)}; ${megabytes(few.total)}`;
  yield { work: `${work}: memory`, measured: sizes, value: many.total / few.total, unit: '×', atMost: 1.25 };
  yield {
    work: '1,000 short books: cores busy',
    measured: seconds(many.time),
    value: many.busy * 100,
    unit: '%',
    atLeast: 80,
  };
}

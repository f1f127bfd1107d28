import { join } from 'node:path';
import { copyPictures, writeText } from './generated-textbook.js';
import { build, megabytes, peakMemory, seconds, timed } from './measure.js';

/** Each book has one kind of thing, and only enough prose to hold it, so that nothing else hides its cost. */
const PROSE = { paragraphs: 90, formulas: 0, pictures: 0, listings: 0, citations: 0 };
const FEWER = { formulas: 950, pictures: 7, citations: 120 };

export default async function* (folder) {
  for (const [kind, fewer] of Object.entries(FEWER)) {
    const measures = [];
    for (const count of [fewer, fewer * 10]) {
      const book = join(folder, `${kind}-${count}`);
      writeText(book, { ...PROSE, [kind]: count });
      if (kind === 'pictures') await copyPictures(folder, book);
      let time;
      const { total } = await peakMemory(async () => {
        ({ time } = await timed(() => build(folder, book, 'pdf,epub,html')));
      });
      measures.push({ time, memory: total });
    }
    const [few, many] = measures;
    for (const [what, show] of Object.entries({ time: seconds, memory: megabytes })) {
      yield {
        work: `${(fewer * 10).toLocaleString('en')} ${kind} against ${fewer}: ${what}`,
        measured: `${show(many[what])}; ${show(few[what])}`,
        value: many[what] / few[what],
        unit: '×',
        atMost: 10,
      };
    }
  }
}

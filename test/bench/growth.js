import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, corpus, megabytes, peakMemory, race, seconds } from './measure.js';

export default async function* (folder) {
  const text = readFileSync(corpus('moby-dick.md'), 'utf8').replace(/^---.*?---/s, '');
  const words = text.match(/[A-Za-z]+[,.;]?/g);
  const pairs = [
    ['Ten Moby-Dicks against one', text, text.repeat(10)],
    [
      'One paragraph of 100,000 words against 10,000',
      words.slice(0, 1e4).join(' '),
      words.slice(0, 1e5).join(' '),
    ],
  ];
  for (const [work, ...texts] of pairs) {
    const builds = texts.map((content, index) => {
      writeFileSync(join(folder, `${index}.md`), content);
      return () => build(folder, `${index}.md`, 'pdf,epub,html');
    });
    const row = (what, [small, large], show) => {
      return {
        work: `${work}: ${what}`,
        measured: `${show(large)}; ${show(small)}`,
        value: large / small,
        unit: '×',
        atMost: 10,
      };
    };
    yield row('time', await race(3, ...builds), seconds);
    yield row(
      'memory',
      [(await peakMemory(builds[0])).total, (await peakMemory(builds[1])).total],
      megabytes,
    );
  }
}

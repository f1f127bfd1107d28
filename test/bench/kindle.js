import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, corpus, median, race, seconds } from './measure.js';

export default async function* (folder) {
  const book = corpus('moby-dick.md');
  const [kfx, epub] = await race(
    5,
    () => build(folder, book, 'kfx', { flags: ['--kfx-via', 'builtin'] }),
    () => build(folder, book, 'epub'),
  );
  const measured = `${seconds(kfx)}; EPUB ${seconds(epub)}`;
  yield { work: 'Moby-Dick to KFX, built in', measured, value: kfx / epub, unit: '× the EPUB', atMost: 2 };

  // Both routes start from the same Kindle EPUB, so only the AZW3's own job is timed.
  const jobs = { builtin: [], calibre: [] };
  for (let round = 0; round < 3; round++) {
    for (const [via, times] of Object.entries(jobs)) {
      await build(folder, book, 'azw3', { flags: ['--kindle-via', via] });
      const { formats } = JSON.parse(readFileSync(join(folder, 'out/moby-dick.result.json'), 'utf8'));
      times.push(formats.azw3.durationMs / 1000);
    }
  }
  const [builtin, calibre] = [median(jobs.builtin), median(jobs.calibre)];
  yield {
    work: "Moby-Dick's AZW3 job, built in",
    measured: `${seconds(builtin)}; Calibre ${seconds(calibre)}`,
    value: calibre / builtin,
    unit: '× as fast',
    atLeast: 8,
  };
}

import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { photograph } from '../support/pictures.js';
import { build, megabytes, peakMemory, seconds, timed } from './measure.js';

const COUNT = 200;
/** The size at which these pictures take about 2 MB as PNG. */
const [WIDTH, HEIGHT] = [1000, 700];

export default async function* (folder) {
  let source = 0;
  for (let number = 0; number < COUNT; number++) {
    source +=
      (await (await photograph(WIDTH, HEIGHT, number + 1)).png().toFile(join(folder, `${number}.png`))).size /
      1e6;
  }
  const album = (count) => {
    const plates = Array.from(
      { length: count },
      (_, number) => `# Plate ${number}\n\n![A view](${number}.png)\n\n`,
    );
    writeFileSync(join(folder, 'album.md'), plates.join(''));
    return build(folder, 'album.md', 'epub');
  };
  const few = (await peakMemory(() => album(20))).total;
  const many = (await peakMemory(() => album(COUNT))).total;
  const { time, busy } = await timed(() => album(COUNT));
  const epub = statSync(join(folder, 'out/album.epub')).size / 1e6;

  const work = '200 photographic PNGs to EPUB';
  const sizes = `${megabytes(epub)}; the PNGs ${megabytes(source)}`;
  yield { work: `${work}: size`, measured: sizes, value: source / epub, unit: '× smaller', atLeast: 10 };
  yield { work: `${work}: cores busy`, measured: seconds(time), value: busy * 100, unit: '%', atLeast: 80 };
  const peaks = `${megabytes(many)}; with 20 ${megabytes(few)}`;
  yield { work: `${work}: memory`, measured: peaks, value: many / few, unit: '×', atMost: 1.25 };
}

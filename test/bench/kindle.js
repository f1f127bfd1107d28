import { build, corpus, race, seconds } from './measure.js';

export default async function* (folder) {
  const book = corpus('moby-dick.md');
  const [kfx, epub] = await race(
    5,
    () => build(folder, book, 'kfx', { flags: ['--kfx-via', 'builtin'] }),
    () => build(folder, book, 'epub'),
  );
  const measured = `${seconds(kfx)}; EPUB ${seconds(epub)}`;
  yield { work: 'Moby-Dick to KFX, built in', measured, value: kfx / epub, unit: '× the EPUB', atMost: 2 };
}

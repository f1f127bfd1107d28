import { join } from 'node:path';
import { build, COMMAND, ROOT, race, run, seconds } from './measure.js';
import { peerEpub, peerPdf } from './peers.js';

export default async function* (folder) {
  const story = join(ROOT, 'fixtures/story.md');
  const [bare, help, us, them] = await race(
    11,
    () => run(process.execPath, ['-e', '0']),
    () => run(process.execPath, [COMMAND, '--help']),
    () => build(folder, story, 'pdf,epub'),
    () => Promise.all([peerPdf(folder, story), peerEpub(folder, story)]),
  );
  const [node, unit] = [`bare Node ${seconds(bare)}`, '× bare Node'];
  const measured = `${seconds(us)}; ${node}; pandoc and Typst ${seconds(them)}`;
  yield { work: 'A ten-page story to PDF + EPUB, cold', measured, value: us / bare, unit, atMost: 8 };
  yield {
    work: '`codexis --help`',
    measured: `${seconds(help)}; ${node}`,
    value: help / bare,
    unit,
    atMost: 2,
  };
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { textbookIn } from './generated-textbook.js';
import { build, COMMAND, median, race, seconds, timed } from './measure.js';
import { EDITS, nameFor, PAUSE_MS, timeEdits } from './preview-edits.js';

const FORMATS = 'pdf,epub,html';

export default async function* (folder) {
  const { book, save, title, words } = await textbookIn(folder);
  const [cold] = await race(3, () => build(folder, book, FORMATS));
  const row = (work, times, atMost) => ({
    work,
    measured: `${seconds(median(times))} (slowest ${seconds(Math.max(...times))}); three formats, cold ${seconds(cold)}`,
    value: median(times) / cold,
    unit: ' of cold',
    atMost,
  });
  const shown = await timeEdits(folder, book, { chapter: title, words, save });
  yield row('The textbook in the preview, from a one-word edit to the page on screen', shown, 0.05);
  const built = await timeWatchedEdits(folder, book, save);
  yield row('The textbook under `--watch`, from a one-word edit to the three files', built, 0.15);
}

/** The seconds from each of several saves to the end of the build that it starts. */
async function timeWatchedEdits(folder, book, save) {
  const args = [
    COMMAND,
    'build',
    book,
    '--formats',
    FORMATS,
    '--watch',
    '--out',
    'out',
    '--cache-dir',
    'watch-cache',
  ];
  const watcher = spawn(process.execPath, args, { cwd: folder, stdio: ['ignore', 'ignore', 'pipe'] });
  const lines = createInterface({ input: watcher.stderr })[Symbol.asyncIterator]();
  async function built() {
    for (let line = await lines.next(); !line.done; line = await lines.next())
      if (line.value.startsWith('Built 3 formats')) return;
    throw new Error('codexis build --watch ended.');
  }
  const times = [];
  try {
    await built();
    for (let edit = 1; edit <= EDITS; edit++) {
      await sleep(PAUSE_MS);
      const { time } = await timed(() => {
        save(nameFor(edit));
        return built();
      });
      times.push(time);
    }
  } finally {
    watcher.kill('SIGINT');
    await once(watcher, 'exit');
  }
  return times;
}

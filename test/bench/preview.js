import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium } from '../support/chromium.js';
import { build, COMMAND, corpus, median, race, seconds } from './measure.js';

const EDITS = 11;
/** An author does not save again at once, and the browser has finished with the last page by then. */
const PAUSE_MS = 700;

export default async function* (folder) {
  const text = readFileSync(corpus('moby-dick.md'), 'utf8');
  const save = (name) =>
    writeFileSync(join(folder, 'book.md'), text.replace('Call me Ishmael', `Call me ${name}`));
  save('Ishmael');
  const [cold] = await race(5, () => build(folder, 'book.md', 'pdf'));

  const browser = await launchChromium(execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim());
  const args = [COMMAND, 'preview', 'book.md', '--port', '0', '--cache-dir', 'preview-cache'];
  const server = spawn(process.execPath, args, { cwd: folder, stdio: ['ignore', 'pipe', 'ignore'] });
  const times = [];
  try {
    const [url] = await once(server.stdout, 'data');
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(String(url).trim());
    await page.getByRole('navigation').getByText('Loomings').click();
    await page.getByText('Call me Ishmael').waitFor({ state: 'attached' });
    for (let edit = 1; edit <= EDITS; edit++) {
      // Each is longer than the last, so lines break anew and no layout is found in the cache.
      const name = `Jon${'a'.repeat(edit)}h`;
      const painted = page.evaluate(whenPainted, name);
      await sleep(PAUSE_MS);
      const saved = Date.now();
      save(name);
      times.push(((await painted) - saved) / 1000);
    }
  } finally {
    server.kill('SIGINT');
    await Promise.all([once(server, 'exit'), browser.close()]);
  }
  yield {
    work: 'Moby-Dick in the preview, from a one-word edit to the page on screen',
    measured: `${seconds(median(times))} (slowest ${seconds(Math.max(...times))}); cold PDF ${seconds(cold)}`,
    value: median(times) / cold,
    unit: ' of cold',
    atMost: 0.2,
  };
}

/** In the browser: the time at which the frame after the first one to hold the word begins. */
function whenPainted(word) {
  const stage = document.getElementById('stage');
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!stage.textContent.includes(word)) return;
      observer.disconnect();
      requestAnimationFrame(() => requestAnimationFrame(() => resolve(Date.now())));
    });
    observer.observe(stage, { childList: true, subtree: true });
  });
}

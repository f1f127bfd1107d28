import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium } from '../support/chromium.js';
import { COMMAND } from './measure.js';

export const EDITS = 11;
/** An author does not save again at once, and the browser has finished with the last page by then. */
export const PAUSE_MS = 700;

/** Each is longer than the last, so lines break anew and no layout is found in the cache. */
export const nameFor = (edit) => `Jon${'a'.repeat(edit)}h`;

/**
 * The seconds from each of several saves to the page on screen. `words` stand on the first page of `chapter`, and `save`
 * puts a name among them.
 */
export async function timeEdits(folder, book, { chapter, words, save }) {
  const browser = await launchChromium(execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim());
  const args = [COMMAND, 'preview', book, '--port', '0', '--cache-dir', 'preview-cache'];
  const server = spawn(process.execPath, args, { cwd: folder, stdio: ['ignore', 'pipe', 'ignore'] });
  const times = [];
  try {
    const [url] = await once(server.stdout, 'data');
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(String(url).trim());
    await page.getByRole('navigation').getByText(chapter).click();
    await page.getByText(words).waitFor({ state: 'attached' });
    for (let edit = 1; edit <= EDITS; edit++) {
      const name = nameFor(edit);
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
  return times;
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

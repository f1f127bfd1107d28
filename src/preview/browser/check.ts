import type { Checked } from '../protocol.js';
import { byId, counted, element } from './dom.js';
import { type PageFinder, problemOf, problemRow } from './problems.js';
import { Refusal, send } from './server.js';

const SEVERITIES = ['error', 'warning', 'info'];

/** The panel of what `codexis check` finds. It builds the real files, so it runs when asked, and not at each save. */
export function checkPanel(findPage: PageFinder) {
  const [verdict, findings, status] = [byId('verdict'), byId('findings'), byId('check-status')];
  const again = byId<HTMLButtonElement>('check-again');
  let running: AbortController | undefined;
  let isCurrent = false;

  async function run(): Promise<void> {
    running?.abort();
    const mine = new AbortController();
    [running, isCurrent] = [mine, true];
    say('Building the files, and checking them…');
    status.textContent = '';
    findings.replaceChildren(element('progress', {}));
    try {
      draw(await send<Checked>('check', {}, mine.signal));
    } catch (thrown) {
      if (mine.signal.aborted) return;
      isCurrent = false;
      say('The check did not finish.', 'error');
      findings.replaceChildren(
        element('ul', {}, thrown instanceof Refusal && problemRow(problemOf(thrown.reason))),
      );
    }
  }

  function say(words: string, tone = ''): void {
    verdict.textContent = words;
    verdict.className = tone;
  }

  function draw({ passed, stores, diagnostics, checked, notChecked }: Checked): void {
    const of = (wanted: string) => diagnostics.filter(({ severity }) => severity === wanted);
    const counts = `${counted(of('error').length, 'error')}, ${counted(of('warning').length, 'warning')}`;
    say(`${passed ? 'Passed' : 'Not ready'}: ${counts}`, passed ? 'passed' : 'error');
    const list = (title: string, items: string[]) =>
      items.length > 0 &&
      element(
        'details',
        {},
        element('summary', {}, title),
        element('ul', {}, ...items.map((item) => element('li', {}, item))),
      );
    findings.replaceChildren(
      element(
        'div',
        {},
        element('p', { className: 'hint' }, `For ${new Intl.ListFormat('en-GB').format(stores)}.`),
        element('ul', {}, ...SEVERITIES.flatMap(of).map((found) => problemRow(found, findPage(found)))),
        list('What was checked', checked),
        list('What was not', notChecked),
      ),
    );
  }

  again.onclick = run;
  return {
    onOpen: () => void (isCurrent || run()),
    onChange(): void {
      isCurrent = false;
      if (running) status.textContent = 'The book has changed since this check.';
    },
  };
}

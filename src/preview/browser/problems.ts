import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { FormatError } from '../../diagnostics/failure.js';
import { counted, element } from './dom.js';

export type Problem = Omit<Diagnostic, 'code'> & { code: string; page?: number };

/** What shows the page that a problem is on, if it is on one. */
export type PageFinder = (problem: Problem) => (() => void) | undefined;

const REPEATS_SHOWN = 5;

export function problemOf(failure: FormatError): Problem {
  return { severity: 'error', ...failure };
}

/** Errors open the panel by themselves. Warnings wait behind their count until the author asks. */
export function problemsPanel(panel: HTMLElement, toggle: HTMLElement, findPage: PageFinder) {
  let problems: Problem[] = [];
  let stale = false;
  let open = false;

  const errorsOf = (all: Problem[]) => all.filter(({ severity }) => severity === 'error');

  function draw(): void {
    const errors = errorsOf(problems);
    const warnings = problems.filter(({ severity }) => severity === 'warning');
    const [worst = 'info'] = [...errors, ...warnings].map(({ severity }) => severity);
    const count = errors.length || warnings.length || problems.length;
    toggle.textContent = counted(count, worst === 'info' ? 'note' : worst);
    toggle.className = worst;
    toggle.hidden = problems.length === 0;
    toggle.ariaExpanded = String(open);
    panel.hidden = !open || problems.length === 0;
    if (panel.hidden) return;
    const heading = stale ? 'This is the last version that had no errors.' : 'Problems';
    const close = element('button', { type: 'button', onclick: () => setOpen(false) }, 'Hide');
    const rows = [...errors, ...problems.filter(({ severity }) => severity !== 'error')].map((problem) =>
      // The book on the stage is older than the lines that are named.
      problemRow(problem, stale ? undefined : findPage(problem)),
    );
    panel.replaceChildren(
      element('header', {}, element('h2', {}, heading), close),
      element('ul', {}, ...rows),
    );
  }

  function setOpen(wanted: boolean): void {
    open = wanted;
    draw();
  }

  toggle.onclick = () => setOpen(!open);
  return {
    close: () => setOpen(false),
    /** `overOlder` says that the book on the stage is from before the errors. */
    update(found: Problem[], overOlder: boolean): void {
      if (JSON.stringify([found, overOlder]) === JSON.stringify([problems, stale])) return;
      const errors = errorsOf(found);
      if (JSON.stringify(errors) !== JSON.stringify(errorsOf(problems))) open = errors.length > 0;
      problems = found;
      stale = overOlder;
      draw();
    },
  };
}

export function problemRow(
  { severity, code, message, hint, file, line, source, repeats = [] }: Problem,
  showPage?: () => void,
): HTMLElement {
  const placeOf = (at: { file?: string; line?: number }) => (at.line ? `${at.file}:${at.line}` : at.file);
  const more = repeats.length > REPEATS_SHOWN ? ` and ${repeats.length - REPEATS_SHOWN} more` : '';
  const others = repeats.slice(0, REPEATS_SHOWN).map(placeOf).join(', ');
  return element(
    'li',
    { className: `problem ${severity}` },
    element(
      'p',
      {},
      file && element('code', { className: 'place' }, placeOf({ file, line })),
      ` ${message} `,
      element('span', { className: 'code' }, code),
    ),
    source && element('pre', { dir: 'auto' }, source),
    hint && element('p', { className: 'hint' }, hint),
    others && element('p', { className: 'hint' }, `Also at ${others}${more}.`),
    showPage && element('button', { type: 'button', className: 'link', onclick: showPage }, 'Show the page'),
  );
}

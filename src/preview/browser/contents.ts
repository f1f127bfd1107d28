import type { ContentsLine } from '../protocol.js';
import { element } from './dom.js';

/** Fills `nav` with the contents, and returns what keeps them up to date. */
export function contentsList(nav: HTMLElement, jump: (id: string) => void) {
  let listed = '';
  let marked: string | undefined;

  const row = ({ id, title, depth, folio }: ContentsLine) => {
    const button = element(
      'button',
      { type: 'button', onclick: () => jump(id) },
      element('span', { dir: 'auto' }, title),
      folio && element('span', { className: 'folio' }, folio),
    );
    button.style.setProperty('--depth', String(depth));
    return button;
  };

  return (lines: ContentsLine[], current: ContentsLine | undefined): void => {
    if (JSON.stringify(lines) !== listed) nav.replaceChildren(...lines.map(row));
    listed = JSON.stringify(lines);
    nav.querySelector('[aria-current]')?.removeAttribute('aria-current');
    const button = current && nav.children[lines.indexOf(current)];
    button?.setAttribute('aria-current', 'location');
    // The author may have scrolled the list, and a save should not take that back.
    if (current?.id !== marked) button?.scrollIntoView({ block: 'nearest' });
    marked = current?.id;
  };
}

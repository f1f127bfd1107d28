import type { Move, Shown } from './view.js';

/** The keys that stand for a button. */
const BUTTONS: Record<string, string> = {
  1: '#views [value=pdf]',
  2: '#views [value=print]',
  3: '#views [value=phone]',
  4: '#views [value=reader]',
  c: '#toggle-contents',
  d: '#toggle-scheme',
  p: '#toggle-problems',
  z: '#toggle-zoom',
};

export function buttonFor({ key }: KeyboardEvent): HTMLElement | null {
  const selector = BUTTONS[key.toLowerCase()];
  return selector ? document.querySelector(selector) : null;
}

export function moveFor(event: KeyboardEvent, shown: Shown, direction: string): Move | undefined {
  const rightwards = direction === 'rtl' ? -1 : 1;
  switch (event.key) {
    case 'ArrowRight':
      return { turn: rightwards };
    case 'ArrowLeft':
      return { turn: rightwards === 1 ? -1 : 1 };
    case 'PageDown':
      return { turn: 1 };
    case 'PageUp':
      return { turn: -1 };
    case ' ':
      // It also presses what has the focus.
      return (event.target as Element).closest('button, summary')
        ? undefined
        : { turn: event.shiftKey ? -1 : 1 };
    case 'Home':
      return { page: 0 };
    case 'End':
      return { page: shown.last };
    case '[':
    case ']': {
      const { contents, current } = shown;
      const line = contents[(current ? contents.indexOf(current) : -1) + (event.key === ']' ? 1 : -1)];
      return line && { id: line.id };
    }
    default:
      return undefined;
  }
}

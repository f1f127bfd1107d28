import type { Move, Shown } from './view.js';

/** The keys that stand for a button. */
const BUTTONS: Record<string, string> = {
  1: '#views [value=pdf]',
  2: '#views [value=print]',
  3: '#views [value=phone]',
  4: '#views [value=reader]',
  5: '#views [value=cover]',
  c: '#toggle-contents',
  g: '#toggle-guides',
  k: '#toggle-check',
  s: '#toggle-downloads',
  t: '#toggle-design',
  d: '#toggle-scheme',
  p: '#toggle-problems',
  z: '#toggle-zoom',
};

export function buttonFor({ key }: KeyboardEvent): HTMLElement | null {
  const selector = BUTTONS[key.toLowerCase()];
  return selector ? document.querySelector(selector) : null;
}

/** In pixels, as a browser scrolls for an arrow key. */
const ARROW_STEP = 60;

/** The share of what was in view that a screenful moves by, so that a line or two stay in sight. */
const SCREENFUL = 0.88;

/** Whether the key is for what has the focus: any key in a field, and those that scroll or press in a panel. */
export function isForFocus({ target, key }: KeyboardEvent): boolean {
  const within = (selector: string) => (target as Element).closest?.(selector) != null;
  if (within('select, [type=search]')) return true;
  if (key === ' ') return within('button, summary, input:not([type=range])');
  if (/^Arrow(Up|Down)$/.test(key)) return within('aside, [popover], #problems');
  return key.startsWith('Arrow') && within('[type=radio]');
}

/** Scrolls an enlarged page for a key that reads on or back. It is false when there is no more of the page that way. */
export function scrollFor({ key }: KeyboardEvent, move: Move, stage: HTMLElement): boolean {
  if (!('turn' in move) || key === 'ArrowLeft' || key === 'ArrowRight' || !stage.querySelector('.spread'))
    return false;
  const left = move.turn > 0 ? stage.scrollHeight - stage.clientHeight - stage.scrollTop : stage.scrollTop;
  if (left < 2) return false;
  stage.scrollBy(0, move.turn * (key.startsWith('Arrow') ? ARROW_STEP : stage.clientHeight * SCREENFUL));
  return true;
}

export function moveFor(event: KeyboardEvent, shown: Shown, direction: string): Move | undefined {
  const rightwards = direction === 'rtl' ? -1 : 1;
  switch (event.key) {
    case 'ArrowRight':
      return { turn: rightwards };
    case 'ArrowLeft':
      return { turn: rightwards === 1 ? -1 : 1 };
    case 'ArrowDown':
    case 'PageDown':
      return { turn: 1 };
    case 'ArrowUp':
    case 'PageUp':
      return { turn: -1 };
    case ' ':
      return { turn: event.shiftKey ? -1 : 1 };
    case 'Home':
      return { page: 0 };
    case 'End':
      return { page: shown.last };
    case '[':
    case ']': {
      const { contents = [], current } = shown;
      const line = contents[(current ? contents.indexOf(current) : -1) + (event.key === ']' ? 1 : -1)];
      return line && { id: line.id };
    }
    default:
      return undefined;
  }
}

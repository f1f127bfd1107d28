import { byId } from './dom.js';
import { recall, remember } from './memory.js';

/** Under this width the contents lie over the book. The style sheet has the same figure. */
export const NARROW = matchMedia('(max-width: 900px)');

/** A button that puts a class of that name on the body. Returns what sets it without a click. */
export function bodySwitch(name: 'contents' | 'zoom', initially: boolean): (on: boolean) => void {
  const button = byId(`toggle-${name}`);
  const set = (on: boolean) => {
    document.body.classList.toggle(name, on);
    button.ariaPressed = String(on);
  };
  button.onclick = () => {
    const on = button.ariaPressed !== 'true';
    set(on);
    remember(name, on);
  };
  set(initially);
  return set;
}

/** The page follows the system until this is pressed. */
export function schemeSwitch(onChange: () => void): void {
  const { style } = document.documentElement;
  style.colorScheme = recall('scheme') ?? '';
  byId('toggle-scheme').onclick = () => {
    const dark = style.colorScheme
      ? style.colorScheme === 'dark'
      : matchMedia('(prefers-color-scheme: dark)').matches;
    const scheme = dark ? 'light' : 'dark';
    style.colorScheme = scheme;
    remember('scheme', scheme);
    onChange();
  };
}

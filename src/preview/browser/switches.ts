import { byId } from './dom.js';
import { recall, remember } from './memory.js';

/** Under this width the contents lie over the book. The style sheet has the same figure. */
export const NARROW = matchMedia('(max-width: 900px)');

/** From this width there is room for the book between the contents and a panel. */
export const WIDE = matchMedia('(min-width: 1600px)');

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

const SIDE_PANELS = ['design', 'check'] as const;

type SidePanel = (typeof SIDE_PANELS)[number];

/** The buttons of the panels beside the book, of which one is open at a time. Returns what closes it. */
export function sideSwitches(onChange: (open?: SidePanel) => void): () => void {
  const open = (wanted?: SidePanel) => {
    if (!wanted && SIDE_PANELS.every((name) => byId(name).hidden)) return;
    for (const name of SIDE_PANELS) {
      byId(name).hidden = name !== wanted;
      byId(`toggle-${name}`).ariaExpanded = String(name === wanted);
    }
    // Tab then goes on into the panel.
    if (wanted) byId(wanted).focus();
    onChange(wanted);
  };
  for (const name of SIDE_PANELS)
    byId(`toggle-${name}`).onclick = () => open(byId(name).hidden ? name : undefined);
  return () => open();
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

import type { Place } from '../place.js';

export type ViewName = 'pdf' | 'print' | 'phone' | 'reader' | 'cover';

interface Remembered {
  view: ViewName;
  /** By the entry of the browser's history. */
  [place: `place ${string}`]: Place;
  [scroll: `scroll ${string}`]: number;
  contents: boolean;
  zoom: boolean;
  scheme: 'light' | 'dark';
}

/** A tab keeps its own view and place across a reload. The rest is how the author likes every preview. */
function storageFor(name: keyof Remembered): Storage {
  return ['contents', 'zoom', 'scheme'].includes(name) ? localStorage : sessionStorage;
}

export function recall<Name extends keyof Remembered>(name: Name): Remembered[Name] | undefined {
  return JSON.parse(storageFor(name).getItem(`codexis ${name}`) ?? 'null') ?? undefined;
}

export function remember<Name extends keyof Remembered>(name: Name, value: Remembered[Name]): void {
  storageFor(name).setItem(`codexis ${name}`, JSON.stringify(value));
}

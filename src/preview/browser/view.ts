import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Place } from '../place.js';
import type { ContentsLine, Goal } from '../protocol.js';

/** Beside the server's goals, one page or spread on or back from what is shown. */
export type Move = Goal | { turn: -1 | 0 | 1 };

/** A way of showing the book. It leaves what it last showed on the stage until the next is ready. */
export interface View {
  show(move: Move): Promise<Shown>;
}

export interface Shown {
  /** The cover has neither a place nor contents. */
  place?: Place;
  /** On the slider, from 0 to `last`. A goal's `page` is on the same scale. */
  position: number;
  last: number;
  atStart: boolean;
  atEnd: boolean;
  label: string;
  contents?: ContentsLine[];
  /** The line of the contents that the place comes under. */
  current?: ContentsLine;
  diagnostics: Diagnostic[];
}

/** What a view needs of the page around it. */
export interface Host {
  stage: HTMLElement;
  go(move: Move): void;
  /** Goes where a link leads, so that Back returns. */
  follow(id: string): void;
  /** The words to mark. */
  query(): string;
  /** For keys pressed in a frame, which the page does not hear. */
  onKey(event: KeyboardEvent): void;
}

export function openElsewhere(url: string): void {
  open(url, '_blank', 'noreferrer');
}

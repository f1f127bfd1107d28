// These types are public, so they name none of Node's.
import type { KfxChoices } from './kfx/options.js';
import type { KindleChoices } from './kindle-via.js';

/** What a user may choose about how formats are made: a field for each `RouteOption`. */
export interface RouteChoices extends KindleChoices, KfxChoices {}

/**
 * A choice between a format's routes. A format that lists it in `routeOptions` gives it a flag, a library option and
 * a field in the queue's payload. Several formats may list the same one.
 */
export interface RouteOption {
  name: keyof RouteChoices;
  /** As commander takes it. In camel case it is `name`. */
  flag: string;
  description: string;
  values: readonly string[];
  /** The value with which the format needs no outside program. */
  builtin: string;
}

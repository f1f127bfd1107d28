import type { Ion } from './ion.js';
import { FRAGMENT, LAST_SHARED } from './symbols.js';

export type FragmentType = keyof typeof FRAGMENT;

/** One of the book's own symbols. */
export interface Name {
  text: string;
  id: number;
}

export interface Fragment {
  type: FragmentType;
  name?: Name;
  /** The bytes of an image, or else one Ion value. */
  content: Ion | Buffer;
}

/** The fragments of a file and its symbol table. A name that nothing uses is an error, so each is made when needed. */
export class Fragments {
  readonly names: Name[] = [];
  readonly #added: Fragment[] = [];
  readonly #counts = new Map<string, number>();

  name(text: string): Name {
    const name = { text, id: LAST_SHARED + 1 + this.names.length };
    this.names.push(name);
    return name;
  }

  /** A new name as Amazon makes them: a prefix that tells the type, then digits and capitals. */
  nextName(prefix: string): Name {
    const count = this.#counts.get(prefix) ?? 0;
    this.#counts.set(prefix, count + 1);
    return this.name(prefix + count.toString(36).toUpperCase());
  }

  add(type: FragmentType, content: Fragment['content'], name?: Name): void {
    this.#added.push({ type, name, content });
  }

  inFileOrder(): Fragment[] {
    return Object.keys(FRAGMENT).flatMap((type) => this.#added.filter((fragment) => fragment.type === type));
  }
}

import type { Fragments, Name } from './fragments.js';
import { type Ion, list, string, struct, symbol } from './ion.js';
import { FIELD } from './symbols.js';

const INDEX = 403;
/** A block's strings before its last must total less than this many bytes. */
const BLOCK_BYTES = 8192;

interface TextBlocks {
  /** Stores an element's text, and gives the reference to it. */
  store(text: string): Ion;
  /** Adds the block that is still open. */
  close(): void;
}

export function textBlocks(fragments: Fragments): TextBlocks {
  let open: { name: Name; strings: Ion[]; bytes: number } | undefined;
  let count = 0;

  function close(): void {
    if (!open) return;
    const { name, strings } = open;
    fragments.add(
      'textBlock',
      struct({ [FIELD.name]: symbol(name.id), [FIELD.children]: list(strings) }),
      name,
    );
    open = undefined;
  }

  function store(text: string): Ion {
    open ??= { name: fragments.name(`content_${++count}`), strings: [], bytes: 0 };
    const reference = struct({ [FIELD.name]: symbol(open.name.id), [INDEX]: open.strings.length });
    open.strings.push(string(text));
    open.bytes += Buffer.byteLength(text);
    if (open.bytes >= BLOCK_BYTES) close();
    return reference;
  }

  return { store, close };
}

// The formulas that the last reading of a book parsed, so that after an edit only new ones are.
import { deserialize, serialize } from 'node:v8';
import { digest } from '../../book/digest.js';
import type { Memo } from '../../book/resources.js';
import type { FormulaTables } from '../../math/reader.js';

export interface KnownFormulas extends FormulaTables {
  /** Leaves this reading's formulas to the next. */
  keep(): Promise<void>;
}

/** `book` only says where to look. Each entry is under all that it depends on, so any book's table would be right. */
export async function knownFormulas(book: string, memo: Memo): Promise<KnownFormulas> {
  const key = `formulas ${digest(book)}`;
  const bytes = await memo.get(key);
  const earlier: FormulaTables['used'] = bytes ? deserialize(bytes) : new Map();
  const used: FormulaTables['used'] = new Map();
  return {
    earlier,
    used,
    async keep() {
      if ([...used.keys()].some((formula) => !earlier.has(formula))) await memo.set(key, serialize(used));
    },
  };
}

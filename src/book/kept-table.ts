// Many small things that one reading of a book leaves to the next, as a single entry of the memo.
import { deserialize, serialize } from 'node:v8';
import { digest } from './digest.js';
import { type Memo, setWhenIdle } from './resources.js';

export interface KeptTable<Value> {
  /** What the last reading used. */
  earlier: ReadonlyMap<string, Value>;
  used: Map<string, Value>;
  /** Leaves `used` to the next reading. Its values must not change afterwards. */
  keep(): Promise<void>;
}

/** `book` only says where to look. Each value must be under all that it depends on, so any book's table would be right. */
export async function keptTable<Value>(memo: Memo, name: string, book: string): Promise<KeptTable<Value>> {
  const key = `${name} ${digest(book)}`;
  const bytes = await memo.get(key);
  const earlier: Map<string, Value> = bytes ? deserialize(bytes) : new Map();
  const used = new Map<string, Value>();
  return {
    earlier,
    used,
    async keep() {
      if ([...used.keys()].some((one) => !earlier.has(one)))
        await setWhenIdle(memo, key, () => serialize(used));
    },
  };
}

/** A memo whose entries are the table's. */
export function memoOver({ earlier, used }: KeptTable<Buffer>): Memo {
  return {
    async get(key) {
      const bytes = used.get(key) ?? earlier.get(key);
      if (bytes) used.set(key, bytes);
      return bytes;
    },
    set: async (key, bytes) => void used.set(key, Buffer.from(bytes)),
  };
}

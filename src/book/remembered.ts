import { deserialize, serialize } from 'node:v8';
import { digest } from './digest.js';
import type { Memo } from './resources.js';

/**
 * What `make` gives for `input`, from the memo if it is there. Both are plain data, and `input` is the key, so it must
 * be or name all that `make` depends on. `name` tells one `make` from another.
 */
export async function remembered<Input, Value>(
  memo: Memo | undefined,
  name: string,
  input: Input,
  make: (input: Input) => Promise<Value>,
  isLasting: (value: Value) => boolean = () => true,
): Promise<Value> {
  if (!memo || memo.forgets) return make(input);
  const key = `${name} ${digest(JSON.stringify(input))}`;
  const known = await memo.get(key);
  if (known) return deserialize(known);
  const value = await make(input);
  if (isLasting(value)) await memo.set(key, serialize(value));
  return value;
}

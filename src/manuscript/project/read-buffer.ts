import { open } from 'node:fs/promises';

/** One buffer that file after file is read into. A new one for each of a book's photographs would pile up until V8 collected them. */
export class ReadBuffer {
  #bytes = Buffer.alloc(0);

  /** The bytes last until the next read. */
  async read(path: string, size: number): Promise<Buffer> {
    if (size > this.#bytes.length) this.#bytes = Buffer.allocUnsafeSlow(2 * size);
    const file = await open(path);
    const { bytesRead } = await file.read(this.#bytes, 0, size, 0).finally(() => file.close());
    return this.#bytes.subarray(0, bytesRead);
  }
}

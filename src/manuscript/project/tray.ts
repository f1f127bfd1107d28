import { open } from 'node:fs/promises';

/** Room for one file after another. A buffer for each of a book's photographs would pile up until V8 collected them. */
export class Tray {
  #room = Buffer.alloc(0);

  /** The bytes last until the next read. */
  async read(path: string, size: number): Promise<Buffer> {
    if (size > this.#room.length) this.#room = Buffer.allocUnsafeSlow(2 * size);
    const file = await open(path);
    const { bytesRead } = await file.read(this.#room, 0, size, 0).finally(() => file.close());
    return this.#room.subarray(0, bytesRead);
  }
}

import pLimit from 'p-limit';
import { digest } from '../../book/digest.js';
import { unlessAborted } from '../../build/abort.js';
import { reasonOf } from '../../build/errors.js';
import { Failure } from '../../diagnostics/failure.js';
import type { StoreAddress } from '../address.js';
import { folderShelf } from './folder.js';
import type { Shelf } from './shelf.js';

const ANSWER_WITHIN_MS = 8000;
const REQUESTS_AT_ONCE = 32;
const TRIAL = Buffer.from('codexis');

/** The store itself failed, and may work later or from another machine. */
export class StoreFault extends Failure {}

/** What clients and workers share: files by the hash of their bytes, and a record of each job done, by its key. */
export class Store {
  readonly #requests = pLimit(REQUESTS_AT_ONCE);

  private constructor(
    private readonly address: StoreAddress,
    private readonly shelf: Shelf,
  ) {}

  /** Rejects with a Failure unless it can be written and read. */
  static async open(address: StoreAddress): Promise<Store> {
    const shelf =
      'folder' in address
        ? folderShelf(address.folder)
        : await (await import('./s3.js')).s3Shelf(address.bucket, address.prefix);
    const store = new Store(address, shelf);
    const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
    try {
      await unlessAborted(store.find(digest(TRIAL)), signal).catch((thrown) => {
        throw signal.aborted ? store.#fault('it does not answer') : thrown;
      });
      // With no haste, since a new server may have to make room for its first object.
      await store.put(TRIAL);
      return store;
    } catch (thrown) {
      store.close();
      throw thrown;
    }
  }

  /** Gives the hash that fetches them. */
  async put(bytes: Buffer): Promise<string> {
    const hash = digest(bytes);
    await this.#request(() => this.shelf.put(objectName('files', hash), bytes));
    return hash;
  }

  has(hash: string): Promise<boolean> {
    return this.#request(() => this.shelf.has(objectName('files', hash)));
  }

  /** A damaged file counts as absent. It is removed, so that whoever has the bytes sends them again. */
  async find(hash: string): Promise<Buffer | undefined> {
    const name = objectName('files', hash);
    const bytes = await this.#request(() => this.shelf.get(name));
    if (!bytes || digest(bytes) === hash) return bytes;
    await this.#request(() => this.shelf.remove(name));
    return undefined;
  }

  async get(hash: string): Promise<Buffer> {
    const bytes = await this.find(hash);
    if (bytes) return bytes;
    throw new Failure(
      'io',
      `A file is missing from the store ${this.address.shown}, or was damaged.`,
      'Check that --artifacts names the same store for the client and every worker, then build again.',
    );
  }

  async getRecord(key: string): Promise<string | undefined> {
    return (await this.#request(() => this.shelf.get(objectName('jobs', key))))?.toString();
  }

  putRecord(key: string, text: string): Promise<void> {
    return this.#request(() => this.shelf.put(objectName('jobs', key), Buffer.from(text)));
  }

  close(): void {
    this.shelf.close();
  }

  #request<Value>(request: () => Promise<Value>): Promise<Value> {
    return this.#requests(request).catch((thrown) => Promise.reject(this.#fault(thrown)));
  }

  #fault(thrown: unknown): StoreFault {
    const hint =
      'folder' in this.address
        ? 'Check that --artifacts names a folder that you may write to, and that has room.'
        : 'Check that the bucket exists, and check AWS_ENDPOINT_URL, AWS_REGION and your credentials.';
    return new StoreFault('io', `Cannot use the store ${this.address.shown}: ${reasonOf(thrown)}.`, hint);
  }
}

/** The first two digits make a folder, so that none grows too long. */
function objectName(kind: 'files' | 'jobs', hash: string): string {
  return `v1/${kind}/${hash.slice(0, 2)}/${hash}`;
}

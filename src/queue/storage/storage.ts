import pLimit from 'p-limit';
import { digest } from '../../book/digest.js';
import { reasonOf } from '../../build/errors.js';
import { unlessAborted } from '../../build/timing.js';
import { Failure } from '../../diagnostics/failure.js';
import type { StorageAddress } from '../address.js';
import type { BlobBackend } from './backend.js';
import { folderBackend } from './backend.js';

const ANSWER_WITHIN_MS = 8000;
const REQUESTS_AT_ONCE = 32;
const TRIAL = Buffer.from('codexis');

/** The storage itself failed, and may work later or from another machine. */
export class StorageFault extends Failure {}

/** What clients and workers share: files by the hash of their bytes, and a record of each job done, by its key. */
export class Storage {
  readonly #requests = pLimit(REQUESTS_AT_ONCE);

  private constructor(
    private readonly address: StorageAddress,
    private readonly backend: BlobBackend,
  ) {}

  /** Rejects with a Failure unless it can be written and read. */
  static async open(address: StorageAddress): Promise<Storage> {
    const backend =
      'folder' in address
        ? folderBackend(address.folder)
        : await (await import('./s3.js')).s3Backend(address.bucket, address.prefix);
    const storage = new Storage(address, backend);
    const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
    try {
      await unlessAborted(storage.find(digest(TRIAL)), signal).catch((thrown) => {
        throw signal.aborted ? storage.#fault('it does not answer') : thrown;
      });
      // With no deadline, since a new server may have to make room for its first object.
      await storage.put(TRIAL);
      return storage;
    } catch (thrown) {
      storage.close();
      throw thrown;
    }
  }

  /** Gives the hash that fetches them. */
  async put(bytes: Buffer): Promise<string> {
    const hash = digest(bytes);
    await this.#request(() => this.backend.put(objectName('files', hash), bytes));
    return hash;
  }

  has(hash: string): Promise<boolean> {
    return this.#request(() => this.backend.has(objectName('files', hash)));
  }

  /** A damaged file counts as absent. It is removed, so that whoever has the bytes sends them again. */
  async find(hash: string): Promise<Buffer | undefined> {
    const name = objectName('files', hash);
    const bytes = await this.#request(() => this.backend.get(name));
    if (!bytes || digest(bytes) === hash) return bytes;
    await this.#request(() => this.backend.remove(name));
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
    return (await this.#request(() => this.backend.get(objectName('jobs', key))))?.toString();
  }

  putRecord(key: string, text: string): Promise<void> {
    return this.#request(() => this.backend.put(objectName('jobs', key), Buffer.from(text)));
  }

  close(): void {
    this.backend.close();
  }

  #request<Value>(request: () => Promise<Value>): Promise<Value> {
    return this.#requests(request).catch((thrown) => Promise.reject(this.#fault(thrown)));
  }

  #fault(thrown: unknown): StorageFault {
    const hint =
      'folder' in this.address
        ? 'Check that --artifacts names a folder that you may write to, and that has room.'
        : 'Check that the bucket exists, and check AWS_ENDPOINT_URL, AWS_REGION and your credentials.';
    return new StorageFault('io', `Cannot use the store ${this.address.shown}: ${reasonOf(thrown)}.`, hint);
  }
}

/** The first two digits make a folder, so that none grows too long. */
function objectName(kind: 'files' | 'jobs', hash: string): string {
  return `v1/${kind}/${hash.slice(0, 2)}/${hash}`;
}

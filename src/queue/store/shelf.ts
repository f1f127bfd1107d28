/** Bytes by name. An object is seen whole or not at all. */
export interface Shelf {
  /** Undefined when there is no such object. */
  get(name: string): Promise<Buffer | undefined>;
  has(name: string): Promise<boolean>;
  put(name: string, bytes: Buffer): Promise<void>;
  remove(name: string): Promise<void>;
  /** Abandons the requests under way. */
  close(): void;
}

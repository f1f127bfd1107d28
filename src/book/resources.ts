import type { AssetId } from './nodes.js';

/** Bytes that are costly to make, kept between builds. A key must name everything that they depend on. */
export interface Memo {
  /** It keeps nothing, so there is no need to make bytes for it. */
  forgets?: boolean;
  get(key: string): Promise<Buffer | undefined>;
  set(key: string, bytes: Uint8Array): Promise<void>;
}

/** All that the making of a format may read or keep. */
export interface Resources {
  /** Rejects when the bytes no longer have that hash. */
  readAsset(asset: AssetId): Promise<Buffer>;
  memo: Memo;
}

import type { AssetId } from './nodes.js';

/** Bytes that are costly to make, cached between builds. A key must name everything that they depend on. */
export interface Memo {
  /** It keeps nothing, so there is no need to make bytes for it. */
  forgets?: boolean;
  get(key: string): Promise<Buffer | undefined>;
  set(key: string, bytes: Uint8Array): Promise<void>;
  /** For bytes that only later work needs. `make` is called once this work's result has been sent. */
  setLater?(key: string, make: () => Buffer): void;
}

/** Keeps bytes that only later work needs, without delaying this work where the memo can wait. */
export async function setWhenIdle(memo: Memo, key: string, make: () => Buffer): Promise<void> {
  if (memo.setLater) memo.setLater(key, make);
  else if (!memo.forgets) await memo.set(key, make());
}

/** All that the making of a format may read or keep. */
export interface Resources {
  /** Rejects when the bytes no longer have that hash. */
  readAsset(asset: AssetId): Promise<Buffer>;
  memo: Memo;
  /** Called for each drawing whose text is pixels in this machine's fonts, whether or not it came from the memo. */
  onRasterizedText?(text: RasterizedText): void;
}

export interface RasterizedText {
  /** The image's asset, or the formula's MathML. */
  id: string;
  /** The characters that no font has. */
  missing: string[];
  /** Whether the pixels would be the same for as long as `fontEnvironment` is. */
  cacheable: boolean;
}

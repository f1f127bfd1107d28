import type { Block, Division } from './nodes.js';

export interface Panel {
  block: Block;
  /** Of the measure, with the gaps between panels counted in. */
  share: number;
}

/** A division's blocks in their rows. One that `panels` has no place for gets a row to itself. */
export function panelRows({ blocks, panels = [] }: Division): Panel[][] {
  const waiting = [...blocks];
  const rows = panels.map((shares) =>
    waiting.splice(0, shares.length).map((block, index) => ({ block, share: shares[index] ?? 1 })),
  );
  return [...rows.filter((row) => row.length > 0), ...waiting.map((block) => [{ block, share: 1 }])];
}

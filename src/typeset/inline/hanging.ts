import { addsHyphen, Break } from './opportunities.js';
import type { Run } from './prose.js';

/** In ems. */
export const MOST_HANG = 0.2;

/** How far punctuation stands out of a justified column, in ems, so that the edge looks straight. */
const AT_END = byCode({ '-‐': MOST_HANG, '.,”': 0.15, '’—–': 0.12, '»': 0.1, ';:': 0.07 });
const AT_START = byCode({ '“„': 0.18, '‘': 0.12, '«': 0.1 });

const HYPHEN = 0x2d;

function byCode(hangs: Record<string, number>): Map<number, number> {
  return new Map(
    Object.entries(hangs).flatMap(([marks, ems]) => [...marks].map((mark) => [mark.charCodeAt(0), ems])),
  );
}

function hang(table: Map<number, number>, code: number, { look, level }: Run): number {
  const letter = code >= 0x41 && code <= 0x7a;
  return letter || look.code || look.decoration || level > 0 ? 0 : (table.get(code) ?? 0) * look.size;
}

/** How far a line hangs whose text ends at `end`, at a break of this kind. */
export function endHang(text: string, end: number, kind: number, run: Run): number {
  if (kind === Break.forced) return 0;
  return hang(AT_END, addsHyphen(kind) ? HYPHEN : text.charCodeAt(end - 1), run);
}

export function startHang(text: string, start: number, kind: number, run: Run): number {
  return kind === Break.forced ? 0 : hang(AT_START, text.charCodeAt(start), run);
}

// The text is cut into records of one size. Two things trail each: the rest of a character that the cut divides,
// and the menu's entries that cover the record, from which a Kindle knows what chapter it is showing.
import { continuesCharacter } from '../text/fragments.js';
import { varint } from './bytes.js';
import type { MenuEntry } from './menu.js';

export const TEXT_RECORD_SIZE = 4096;

/** The header's bits for those two trailers. */
export const TRAILER_FLAGS = 0b11;

/** `menu` is in the order of its numbers. */
export function textRecords(text: Buffer, menu: MenuEntry[]): Buffer[] {
  const covering = Array.from({ length: Math.ceil(text.length / TEXT_RECORD_SIZE) }, (): MenuEntry[] => []);
  for (const entry of menu.toSorted((a, b) => a.position.absolute - b.position.absolute)) {
    const first = Math.floor(entry.position.absolute / TEXT_RECORD_SIZE);
    for (let record = first; record * TEXT_RECORD_SIZE < entry.end; record++) covering[record]?.push(entry);
  }
  return covering.map((entries, record) => {
    const start = record * TEXT_RECORD_SIZE;
    const end = start + TEXT_RECORD_SIZE;
    let overlap = 0;
    while (continuesCharacter(text[end + overlap])) overlap++;
    const trailer = withLength(menuTrailer(entries, start));
    return Buffer.concat([text.subarray(start, end + overlap), Buffer.from([overlap, ...trailer])]);
  });
}

/** A trailer ends with its length, which counts its own bytes too. */
function withLength(bytes: number[]): number[] {
  const lengthBytes = varint(bytes.length + varint(bytes.length).length).length;
  return [...bytes, ...varint(bytes.length + lengthBytes, 'backwards')];
}

/** The first run names the kind of trailer. This is a book's, as opposed to a periodical's. */
const KIND = 8;

/** The low bits of a run's first number. */
const FLAG = { passesThrough: 0b1, hasKind: 0b10, hasCount: 0b100, climbs: 0b1000 };

/** Sisters that follow one another in a record, with no child of theirs in between. */
interface Run {
  first: MenuEntry;
  last: MenuEntry;
  /** It is not a child of the run before it. */
  fresh: boolean;
}

/**
 * Each run gives its first entry's number, as a difference: from its parent's, or, where the record climbs back up the
 * menu, from that of the entry before it. `entries` are in reading order.
 */
function menuTrailer(entries: MenuEntry[], start: number): number[] {
  const runs: Run[] = [];
  for (const entry of entries) {
    const run = runs.at(-1);
    if (run && run.last.parent === entry.parent) run.last = entry;
    else runs.push({ first: entry, last: entry, fresh: entry.parent !== run?.last });
  }
  const passesThrough = ({ last }: Run) =>
    last.position.absolute < start && last.end > start + TEXT_RECORD_SIZE;

  return runs.flatMap((run, index) => {
    const { first, last, fresh } = run;
    const [before, after] = [runs[index - 1], runs[index + 1]];
    const climbs = fresh && before !== undefined;
    const difference = climbs
      ? before.last.number - first.number
      : first.number - (first.parent?.number ?? 0);
    const count = last.number - first.number + 1;
    // Of the entries that pass right through a record, only the innermost says so.
    const innermost = passesThrough(run) && !(after && passesThrough(after));
    const flags =
      (innermost ? FLAG.passesThrough : 0) |
      (before ? 0 : FLAG.hasKind) |
      (count > 1 ? FLAG.hasCount : 0) |
      (climbs ? FLAG.climbs : 0);
    return [
      ...varint((difference << (before ? 4 : 3)) | flags),
      ...(before ? [] : varint(KIND)),
      ...(count > 1 ? [count] : []),
      ...(innermost ? varint(0) : []),
    ];
  });
}

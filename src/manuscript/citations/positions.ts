// Works out in one pass whether each cite is the first of its work, a later one, or an "ibid.".
import type { Citation } from './job.js';

/** The processor's numbers for them. */
const POSITIONS = { first: 0, subsequent: 1, ibid: 2, ibidWithLocator: 3 };

interface Placed {
  id: string;
  label?: string;
  locator?: string;
}

export interface Position {
  position: number;
  'near-note'?: boolean;
  'first-reference-note-number'?: number;
}

interface Options {
  nearNoteDistance: number;
  /** The style says "see note 4", which means nothing once notes are numbered afresh. */
  restartsEachSection: boolean;
}

/** The result is to be called for each citation in reading order, with its cites in the order that they print in. */
export function positionCounter({ nearNoteDistance, restartsEachSection }: Options) {
  const seen = new Map<string, { first: number; last: number; section: number }>();
  let section = 0;
  let lastInText: Placed[] = [];
  let lastNote = { note: 0, cites: [] as Placed[] };

  function before({ note }: Citation): Placed | undefined {
    const cites = note === 0 ? lastInText : note - lastNote.note <= 1 ? lastNote.cites : [];
    return cites.length === 1 ? cites[0] : undefined;
  }

  function positionOf(cite: Placed, previous: Placed | undefined, note: number): Position {
    const known = seen.get(cite.id);
    seen.set(cite.id, { first: known?.first || note, last: note, section });
    if (!known) return { position: POSITIONS.first };
    const isIbid = previous?.id === cite.id && (cite.locator !== undefined || previous.locator === undefined);
    const isSamePlace = previous?.locator === cite.locator && previous?.label === cite.label;
    return {
      position: isIbid ? (isSamePlace ? POSITIONS.ibid : POSITIONS.ibidWithLocator) : POSITIONS.subsequent,
      'near-note':
        known.last > 0 && note > 0 && known.section === section && note - known.last <= nearNoteDistance,
      ...(known.first > 0 && { 'first-reference-note-number': known.first }),
    };
  }

  return (citation: Citation, cites: Placed[]): Position[] => {
    const { note } = citation;
    const isNewSection = citation.section !== section;
    if (citation.resets || (isNewSection && restartsEachSection)) seen.clear();
    // "Ibid." never points back into another chapter.
    if (isNewSection) [section, lastInText, lastNote] = [citation.section, [], { note: 0, cites: [] }];
    const positions = cites.map((cite, index) =>
      positionOf(cite, cites[index - 1] ?? before(citation), note),
    );
    if (note === 0) lastInText = cites;
    else lastNote = { note, cites: note === lastNote.note ? [...lastNote.cites, ...cites] : cites };
    return positions;
  };
}

import type { Id } from '../../../book/nodes.js';
import { type Element, isText } from '../story/elements.js';
import { codePoints } from '../story/text.js';
import type { Fragments, Name } from './fragments.js';
import { type Ion, list, struct, symbol } from './ion.js';
import { FIELD, LAST_SHARED } from './symbols.js';

const POSITION = 184;
const ELEMENT = 185;
const LOCATIONS = 182;
const POSITIONS_PER_LOCATION = 110;

export interface Place {
  element: number;
  offset: number;
}

/** Some positions in one element. A Kindle measures progress and jumps by them. */
interface Stretch extends Place {
  length: number;
}

export interface SurveyedSection {
  name: Name;
  /** The id of its page template. */
  template: number;
  elements: Element[];
  stretches: Stretch[];
}

/** The number of every element, and where everything is. */
export interface Survey {
  sections: SurveyedSection[];
  ids: Map<Element, number>;
  lastId: number;
  places: Map<Id, Place>;
}

/** Ids are dense, since a book with very high ones shows as finished on its first page. */
export function survey(pages: Element[][], fragments: Fragments): Survey {
  const ids = new Map<Element, number>();
  const places = new Map<Id, Place>();
  let lastId = LAST_SHARED;

  function visit(visited: Element, stretches: Stretch[]): void {
    const element = ++lastId;
    ids.set(visited, element);
    for (const { id, offset } of visited.marks) if (!places.has(id)) places.set(id, { element, offset });
    if (!isText(visited)) {
      stretches.push({ element, offset: 0, length: 1 });
      if ('children' in visited) for (const child of visited.children) visit(child, stretches);
      return;
    }
    let offset = 0;
    for (const piece of visited.pieces) {
      // An image in a line is announced by a stretch of its paragraph that covers nothing.
      const length = typeof piece === 'string' ? codePoints(piece) : 0;
      stretches.push({ element, offset, length });
      if (typeof piece !== 'string') visit(piece, stretches);
      offset += length || 1;
    }
  }

  const sections = pages.map((elements) => {
    const template = ++lastId;
    const stretches = [{ element: template, offset: 0, length: 1 }];
    for (const element of elements) visit(element, stretches);
    return { name: fragments.nextName('c'), template, elements, stretches };
  });
  return { sections, ids, lastId, places };
}

export function sectionLength({ stretches }: SurveyedSection): number {
  return stretches.reduce((sum, { length }) => sum + length, 0);
}

export function placeValue({ element, offset }: Place): Ion {
  return struct({ [FIELD.id]: element, [FIELD.offset]: offset });
}

export function addPositionMaps(sections: SurveyedSection[], fragments: Fragments): void {
  const members = sections.map(({ name, stretches }) =>
    struct({
      [FIELD.sectionName]: symbol(name.id),
      [FIELD.members]: list([...new Set(stretches.map(({ element }) => element))]),
    }),
  );
  fragments.add('sectionElements', list(members));

  const entries: Ion[] = [];
  let position = 0;
  for (const { element, offset, length } of sections.flatMap(({ stretches }) => stretches)) {
    entries.push(struct({ [POSITION]: position, [ELEMENT]: element, [FIELD.offset]: offset || undefined }));
    position += length;
  }
  fragments.add('positions', list([...entries, struct({ [POSITION]: position, [ELEMENT]: 0 })]));
  fragments.add(
    'locations',
    list([struct({ [LOCATIONS]: list(sections.flatMap(locationsOf).map(placeValue)) })]),
  );
}

/** The places that the reader sees numbered as locations. */
function locationsOf({ stretches }: SurveyedSection): Place[] {
  const locations: Place[] = [];
  let ahead = 0;
  for (const { element, offset, length } of stretches) {
    for (; ahead < length; ahead += POSITIONS_PER_LOCATION)
      locations.push({ element, offset: offset + ahead });
    ahead -= length;
  }
  return locations;
}

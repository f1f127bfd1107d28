import { isText, type MenuEntry, type Story } from '../story/elements.js';
import type { Fragments } from './fragments.js';
import { annotated, type Ion, list, string, struct, symbol } from './ion.js';
import { type Place, placeValue, type Survey } from './positions.js';
import { DEFAULT_ORDER, FIELD } from './symbols.js';

const CONTAINER = 391;
const CONTAINERS = 392;
const UNIT = 393;
const CONTAINER_KIND = 235;
const CONTAINER_NAME = 239;
const LANDMARK = 238;
const REPRESENTATION = 241;
const LABEL = 244;
const TARGET = 246;

const HEADINGS = 798;
const CONTENTS = 212;
const LANDMARKS = 236;
const COVER = 233;
const START = 396;
const HEADING_LEVELS = [1, 2, 3, 4, 5, 6];

export function addNavigation(story: Story, survey: Survey, fragments: Fragments): void {
  const entryUnit = ({ label, id, children }: MenuEntry, landmark?: number): Ion[] => {
    const place = survey.places.get(id);
    const below = children.flatMap((child) => entryUnit(child));
    return place ? [unit(label, place, below, landmark)] : below;
  };
  const cover = survey.sections
    .slice(0, 1)
    .map(({ template }) => unit('cover-nav-unit', startOf(template), [], COVER));
  const landmarks = [
    ...cover,
    ...(story.contentsPage ? entryUnit(story.contentsPage, CONTENTS) : []),
    ...entryUnit(story.start, START),
  ];

  const container = (kind: number, units: Ion[]) =>
    annotated(
      CONTAINER,
      struct({
        [CONTAINER_KIND]: symbol(kind),
        [CONTAINER_NAME]: symbol(fragments.nextName('n').id),
        [FIELD.entries]: list(units),
      }),
    );
  const containers = [
    container(HEADINGS, headingUnits(survey)),
    container(
      CONTENTS,
      story.menu.flatMap((entry) => entryUnit(entry)),
    ),
    container(LANDMARKS, landmarks),
  ];
  fragments.add(
    'navigation',
    list([struct({ [FIELD.orderName]: symbol(DEFAULT_ORDER), [CONTAINERS]: list(containers) })]),
  );
}

/** One unit for each level in use, which holds all the headings of that level. */
function headingUnits({ ids }: Survey): Ion[] {
  const headings = [...ids].flatMap(([element, id]) =>
    isText(element) && element.headingLevel ? [{ level: element.headingLevel, place: startOf(id) }] : [],
  );
  return HEADING_LEVELS.flatMap((level) => {
    const places = headings.filter((heading) => heading.level === level).map(({ place }) => place);
    const below = places.map((place) => unit('heading-nav-unit', place, []));
    return places.slice(0, 1).map((first) => unit('heading-nav-unit', first, below, HEADINGS + level));
  });
}

function startOf(element: number): Place {
  return { element, offset: 0 };
}

function unit(label: string, place: Place, children: Ion[], landmark?: number): Ion {
  return annotated(
    UNIT,
    struct({
      [LANDMARK]: landmark && symbol(landmark),
      [REPRESENTATION]: struct({ [LABEL]: string(label) }),
      [TARGET]: placeValue(place),
      [FIELD.entries]: children.length > 0 ? list(children) : undefined,
    }),
  );
}

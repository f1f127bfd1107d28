import type { Direction } from '../../../book/nodes.js';
import type { Rendition } from '../../../images/rendition.js';
import { anchorNamer } from './anchors.js';
import type { Fragments, Name } from './fragments.js';
import { imageStore, type StoredImage } from './images.js';
import { type Fields, list, string, struct, symbol } from './ion.js';
import type { Survey } from './positions.js';
import { elementValue, KINDS, LAYOUT, type References } from './storylines.js';
import { CENTER, directionValue, LINE_HEIGHT, length, styleNamer } from './styles.js';
import { DEFAULT_ORDER, FIELD } from './symbols.js';
import { textBlocks } from './text-blocks.js';

const TEMPLATES = 141;
const ORDERS = 169;
const ORDER_SECTIONS = 170;
const AUXILIARY_NAME = 598;
const SCALE_TO_FIT = symbol(326);

export interface SectionImages {
  section: Name;
  images: StoredImage[];
}

/** Adds every section with all that it refers to, and tells which images each shows. The first is the cover. */
export function addSections(survey: Survey, cover: Rendition, fragments: Fragments): SectionImages[] {
  const text = textBlocks(fragments);
  const store = imageStore(fragments);
  const shared = {
    id: (element) => survey.ids.get(element),
    style: styleNamer(fragments),
    text: text.store,
    anchor: anchorNamer(survey.places, fragments),
  } satisfies Partial<References>;

  const shown = survey.sections.map(({ name, template, elements }, index) => {
    const images = new Set<StoredImage>();
    const image = (picture: Rendition) => {
      const stored = store(picture);
      images.add(stored);
      return symbol(stored.description.id);
    };
    const refer = { ...shared, image };
    const storyline = fragments.nextName('l');
    const named = { [FIELD.storylineName]: symbol(storyline.id) };
    const children = list(elements.map((element) => elementValue(element, refer)));
    fragments.add('storyline', struct({ ...named, [FIELD.children]: children }), storyline);

    const shape = index === 0 ? coverShape(cover) : { [FIELD.kind]: symbol(KINDS.text) };
    const templates = list([struct({ [FIELD.id]: template, ...named, ...shape })]);
    fragments.add('section', struct({ [FIELD.sectionName]: symbol(name.id), [TEMPLATES]: templates }), name);
    addAuxiliaryData(name, fragments);
    return { section: name, images: [...images] };
  });
  text.close();
  return shown;
}

function coverShape({ width, height }: Rendition): Fields {
  return { [FIELD.kind]: symbol(KINDS.box), [LAYOUT]: SCALE_TO_FIT, 140: CENTER, 66: width, 67: height };
}

function addAuxiliaryData(section: Name, fragments: Fragments): void {
  const name = fragments.name(`${section.text}-ad`);
  const pairs = list([struct({ [FIELD.key]: string('IS_TARGET_SECTION'), [FIELD.value]: true })]);
  fragments.add('auxiliary', struct({ [AUXILIARY_NAME]: symbol(name.id), [FIELD.pairs]: pairs }), name);
}

/** Adds the reading order and the settings that every section starts from. */
export function addDocument({ sections, lastId }: Survey, direction: Direction, fragments: Fragments): void {
  const names = list(sections.map(({ name }) => symbol(name.id)));
  const order = {
    [ORDERS]: list([struct({ [FIELD.orderName]: symbol(DEFAULT_ORDER), [ORDER_SECTIONS]: names })]),
  };
  fragments.add('readingOrder', struct(order));
  const settings = struct({
    ...order,
    [FIELD.maxId]: lastId,
    16: length(1, 'em'), // font size
    42: length(LINE_HEIGHT, 'em'),
    112: symbol(383), // as many columns as the reader likes
    192: directionValue(direction),
    436: symbol(441), // text may be selected
    477: symbol(56), // percentages refer to the width
    560: symbol(557), // horizontal writing
  });
  fragments.add('document', settings);
  fragments.add('resourcePath', struct({ [FIELD.entries]: list([]) }));
}

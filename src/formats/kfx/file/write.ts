import type { Metadata } from '../../../book/book.js';
import { diagnostic, type Report } from '../../../diagnostics/diagnostic.js';
import type { Element, Story } from '../story/elements.js';
import { packContainer } from './container.js';
import { addFeatures, capabilities } from './features.js';
import { Fragments, type Name } from './fragments.js';
import { list, string, struct, symbol } from './ion.js';
import { addMetadata, containerId } from './metadata.js';
import { addNavigation } from './navigation.js';
import { addPositionMaps, survey } from './positions.js';
import { addDocument, addSections, type SectionImages } from './sections.js';
import { FIELD } from './symbols.js';

const CONTAINERS = 252;
const DEPENDENCIES = 253;
const NEEDS = 254;

const LARGEST_SAFE_FILE = 16 * 2 ** 20;
/** Ids near 20,000 are known to work, and ids near 100,000 to spoil the measure of progress. */
const HIGHEST_SAFE_ID = 60_000;

export function writeKfx(story: Story, metadata: Metadata, report: Report): Buffer {
  const fragments = new Fragments();
  const cover: Element = { kind: 'image', picture: story.cover, alt: metadata.title, style: {}, marks: [] };
  const surveyed = survey([[cover], ...story.chapters], fragments);
  const shown = addSections(surveyed, story.cover, fragments);
  const images = [...new Set(shown.flatMap((section) => section.images))];

  addDocument(surveyed, metadata.direction, fragments);
  addNavigation(story, surveyed, fragments);
  addPositionMaps(surveyed.sections, fragments);
  addMetadata(metadata, images[0]?.description, fragments);
  addFeatures(
    surveyed,
    images.map(({ picture }) => picture),
    fragments,
  );
  addEntityMap(containerId(metadata), shown, fragments);
  const file = packContainer(containerId(metadata), fragments, capabilities(surveyed));

  const warn = (message: string) =>
    report(
      diagnostic(
        'device-limit',
        message,
        undefined,
        'If a Kindle has trouble with it, copy the AZW3 instead.',
      ),
    );
  if (file.length > LARGEST_SAFE_FILE)
    warn('The KFX file is over 16 MiB, which not every Kindle is known to open.');
  if (surveyed.lastId > HIGHEST_SAFE_ID)
    warn('The KFX file has so many paragraphs that a Kindle may misjudge progress.');
  return file;
}

/** Lists every named fragment, and what each needs. A Kindle shows no image that is not listed as needed. */
function addEntityMap(id: string, shown: SectionImages[], fragments: Fragments): void {
  const symbols = (names: Name[]) => list(names.map((name) => symbol(name.id)));
  const need = (name: Name, needs: Name[]) =>
    struct({ [FIELD.id]: symbol(name.id), [NEEDS]: symbols(needs) });
  const named = fragments.inFileOrder().flatMap(({ name }) => name ?? []);
  const dependencies = [
    ...shown
      .filter(({ images }) => images.length > 0)
      .map(({ section, images }) =>
        need(
          section,
          images.map(({ description }) => description),
        ),
      ),
    ...[...new Set(shown.flatMap(({ images }) => images))].map(({ description, bytes }) =>
      need(description, [bytes]),
    ),
  ];
  const containers = list([struct({ [FIELD.id]: string(id), [FIELD.members]: symbols(named) })]);
  fragments.add('entityMap', struct({ [CONTAINERS]: containers, [DEPENDENCIES]: list(dependencies) }));
}

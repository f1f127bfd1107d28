// What a file says it needs of a Kindle. Both lists must match the content exactly.
import type { Rendition } from '../../../images/rendition.js';
import type { Fragments } from './fragments.js';
import { annotated, type Ion, list, string, struct } from './ion.js';
import { type Survey, sectionLength } from './positions.js';
import { FIELD } from './symbols.js';

const FEATURES = 590;
const NAMESPACE = 586;
const VERSION_INFO = 589;
const MAJOR = 587;
const MINOR = 588;
const CAPABILITIES = 593;

/** A Kindle crashes deep inside a longer section that was not declared. */
const USUAL_SECTION = 65536;
const SECTION_SIZE_STEP = 16384;
const LARGEST_SECTION_SIZE = 256;

const RESTART_MARKERS = Array.from({ length: 8 }, (_, count) => Buffer.from([0xff, 0xd0 + count]));

export function addFeatures(survey: Survey, pictures: Rendition[], fragments: Fragments): void {
  const features = [feature('CanonicalFormat', 1, 'SDK.Marker'), feature('reflow-style', 6)];
  if ([...survey.ids.keys()].some(({ kind }) => kind === 'table')) {
    features.push(feature('yj_table', 7), feature('yj_table_viewer', 1));
  }
  if (pictures.some(({ bytes }) => RESTART_MARKERS.some((marker) => bytes.includes(marker)))) {
    features.push(feature('yj_jpg_rst_marker_present', 1));
  }
  const longest = survey.sections.reduce((most, section) => Math.max(most, sectionLength(section)), 0);
  if (longest > USUAL_SECTION) {
    const size = Math.floor((longest - USUAL_SECTION) / SECTION_SIZE_STEP) + 2;
    features.push(feature('reflow-section-size', Math.min(size, LARGEST_SECTION_SIZE)));
  }
  fragments.add('features', struct({ [FEATURES]: list(features) }));
}

function feature(key: string, version: number, namespace = 'com.amazon.yjconversion'): Ion {
  return struct({
    [NAMESPACE]: string(namespace),
    [FIELD.key]: string(key),
    [VERSION_INFO]: struct({ [FIELD.version]: struct({ [MAJOR]: version, [MINOR]: 0 }) }),
  });
}

/** Every book has text blocks, if only for its title page. */
export function capabilities({ sections }: Survey): Ion {
  const hasOffsets = sections.some(({ stretches }) => stretches.some(({ offset }) => offset > 0));
  const keys = ['kfxgen.textBlock', ...(hasOffsets ? ['kfxgen.pidMapWithOffset'] : [])];
  return annotated(
    CAPABILITIES,
    list(keys.map((key) => struct({ [FIELD.key]: string(key), [FIELD.version]: 1 }))),
  );
}

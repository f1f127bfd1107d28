import { digest } from '../../../book/digest.js';
import type { Rendition } from '../../../images/rendition.js';
import type { Fragments, Name } from './fragments.js';
import { string, struct, symbol } from './ion.js';
import { FIELD } from './symbols.js';

const FORMAT = 161;
const MEDIA_TYPE = 162;
const LOCATION = 165;
const WIDTH = 422;
const HEIGHT = 423;
const JPEG = 285;

export interface StoredImage {
  picture: Rendition;
  description: Name;
  bytes: Name;
}

/** Gives the names under which a JPEG is stored, and stores it the first time. */
export function imageStore(fragments: Fragments): (picture: Rendition) => StoredImage {
  const stored = new Map<string, StoredImage>();
  return (picture) => {
    const key = digest(picture.bytes);
    const known = stored.get(key);
    if (known) return known;
    const image = {
      picture,
      description: fragments.nextName('e'),
      bytes: fragments.nextName('resource/rsrc'),
    };
    stored.set(key, image);
    const description = struct({
      [FIELD.imageName]: symbol(image.description.id),
      [LOCATION]: string(image.bytes.text),
      [FORMAT]: symbol(JPEG),
      // Amazon's spelling.
      [MEDIA_TYPE]: string('image/jpg'),
      [WIDTH]: picture.width,
      [HEIGHT]: picture.height,
    });
    fragments.add('image', description, image.description);
    fragments.add('imageBytes', picture.bytes, image.bytes);
    return image;
  };
}

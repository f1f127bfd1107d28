/** A whole picture in base64, as far as its address shows. */
const EMBEDDED_IMAGE = /^data:image\/[\w+]+;base64,[\w+/]{8}/;
const ADDRESS_START = 64;

/** What is wrong with the page, to follow "the file". It stays bytes, since its images may outgrow any string. */
export function flawInHtml(bytes: Buffer): string | undefined {
  const text = (start: number, length: number) => bytes.toString('latin1', start, start + length);
  if (text(0, 15) !== '<!DOCTYPE html>' || !bytes.subarray(-16).includes('</html>')) return 'is cut short';
  // The author's style sheet may hold any text, and in the body every `<` starts a tag.
  const body = bytes.indexOf('</head>');
  const placesAfter = (mark: string) => {
    const places: number[] = [];
    for (let at = bytes.indexOf(mark, body); at >= 0; at = bytes.indexOf(mark, at + 1))
      places.push(at + mark.length);
    return places;
  };
  const sections = placesAfter('<section').length;
  if (body < 0 || sections === 0) return 'has no text';
  if (sections !== placesAfter('</section>').length) return 'has a section without its start or its end';
  const images = ['<img src="', '<image href="'].flatMap(placesAfter);
  return images.every((at) => EMBEDDED_IMAGE.test(text(at, ADDRESS_START)))
    ? undefined
    : 'shows an image that it does not hold';
}

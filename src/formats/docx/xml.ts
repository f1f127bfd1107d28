import { attributesXml, type XmlAttributes } from '../../book/xml.js';

/** An element around content that is XML already. Attributes without a value are left out. */
export function tag(name: string, attributes: XmlAttributes = {}, content = ''): string {
  const opening = name + attributesXml(attributes);
  return content ? `<${opening}>${content}</${name}>` : `<${opening}/>`;
}

/** An element that is there only if it has content, as lists of properties are. */
export function group(name: string, ...content: (string | false | undefined)[]): string {
  const inside = content.filter(Boolean).join('');
  return inside && `<${name}>${inside}</${name}>`;
}

/** A property such as `<w:jc w:val="center"/>`, or nothing when it has no value. */
export function property(name: string, value: string | number | boolean | undefined): string {
  if (value === undefined) return '';
  return tag(name, value === true ? {} : { [`${name.charAt(0)}:val`]: value === false ? 0 : value });
}

/** Points as the twentieths that Word counts in. */
export function twips(points: number | undefined): number | undefined {
  return points === undefined ? undefined : Math.round(points * 20);
}

export const OFFICE = 'http://schemas.openxmlformats.org';

const NAMESPACES = {
  'xmlns:w': `${OFFICE}/wordprocessingml/2006/main`,
  'xmlns:r': `${OFFICE}/officeDocument/2006/relationships`,
  'xmlns:m': `${OFFICE}/officeDocument/2006/math`,
  'xmlns:wp': `${OFFICE}/drawingml/2006/wordprocessingDrawing`,
  'xmlns:a': `${OFFICE}/drawingml/2006/main`,
  'xmlns:pic': `${OFFICE}/drawingml/2006/picture`,
};

export function xmlPart(root: string, content: string, namespaces: XmlAttributes = NAMESPACES): string {
  return `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${tag(root, namespaces, content)}`;
}

import { element, type MathElement } from './element.js';

/** A start tag, an end tag, text, or a comment or the like. */
const PIECE =
  /<([^\s!?/>]+)((?:\s+[^\s=]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*(\/?)>|<(\/)[^>]*>|([^<]+)|<!--.*?-->|<[^>]*>/gs;
const ATTRIBUTE = /([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** A token, such as `<mi>x</mi>`, or two of them as a base and its script. Most of any formula is made of these. */
const COMMON =
  /<(m[ino]|mtext|mspace)(?: [^<>/]*)?>[^<]*<\/\1>|<(msu[bp])>(?:<m[ino](?: [^<>/]*)?>[^<]*<\/m[ino]>){2}<\/\2>/y;

/**
 * The tree of a formula's MathML. A Book's is well-formed, so nothing is checked: an XML parser took a quarter of the
 * time of setting a formula. `shared` gives the common small elements by their source, so that each is parsed once.
 */
export function parseMathml(mathml: string, shared?: (source: string) => MathElement): MathElement {
  const document = element('');
  const open = [document];
  for (let at = 0; at < mathml.length; ) {
    const parent = open[open.length - 1] ?? document;
    COMMON.lastIndex = at;
    if (shared && COMMON.test(mathml)) {
      const source = mathml.slice(at, COMMON.lastIndex);
      at = COMMON.lastIndex;
      parent.children.push(shared(source));
      continue;
    }
    PIECE.lastIndex = at;
    const piece = PIECE.exec(mathml);
    if (!piece) break;
    at = PIECE.lastIndex;
    const name = piece[1];
    if (name) {
      const child = element(name, [], piece[2] ? attributesIn(piece[2]) : {});
      parent.children.push(child);
      if (!piece[3]) open.push(child);
    } else if (piece[4]) open.pop();
    else if (piece[5]) parent.text += textIn(piece[5]);
  }
  return document.children[0] ?? document;
}

function attributesIn(typed: string): MathElement['attributes'] {
  const attributes: MathElement['attributes'] = {};
  for (let found = ATTRIBUTE.exec(typed); found; found = ATTRIBUTE.exec(typed))
    attributes[found[1] as string] = found[2] ?? found[3];
  return attributes;
}

/** MathML drops the spaces at the ends of a token. */
function textIn(typed: string): string {
  if (!/[ \t\r\n&]/.test(typed)) return typed;
  return typed
    .replace(/[ \t\r\n]+/g, ' ')
    .replace(/^ | $/g, '')
    .replace(/&(#?)(\w+);/g, (whole, hash, name) =>
      hash ? String.fromCodePoint(Number(`0${name}`)) : (ENTITIES[name] ?? whole),
    );
}

import { codeTracker } from '../dialects/fenced-lines.js';
import { wordSet } from './element.js';

/** Elements that hold blocks and mean no more than that. */
export const WRAPPERS = wordSet(
  'div center section article main header footer nav aside address hgroup fieldset form dialog search html body',
);

export const BLOCK_TAGS = wordSet(
  `${[...WRAPPERS].join(' ')} p h1 h2 h3 h4 h5 h6 blockquote pre hr ul ol menu li dl dt dd table caption figure
  figcaption legend details summary #equation #verse #page-break #matter #macro`,
);

/** What a book cannot hold. Nothing inside is the author's text. */
export const LEFT_OUT = wordSet('script style link meta base head title template');

/** What a book cannot play or operate. The text inside is the fallback. */
export const INTERACTIVE = wordSet(
  'iframe video audio object embed canvas applet frame frameset input textarea select button map math',
);

const OTHERS = wordSet(
  `a abbr acronym area b bdi bdo big br cite code col colgroup data del dfn em font i img ins kbd label mark nobr
  noscript optgroup option param picture q rb rp rt ruby s samp small source span strike strong sub sup svg tbody
  td tfoot th thead time tr track tt u var wbr`,
);

/** Tags that stand without an end tag in ordinary HTML. */
const UNPAIRED = wordSet('br hr wbr p li dt dd tr td th thead tbody tfoot col colgroup div center');

export function isHtmlElement(name: string): boolean {
  return OTHERS.has(name) || BLOCK_TAGS.has(name) || LEFT_OUT.has(name) || INTERACTIVE.has(name);
}

const TAG = /^<(\/?)([a-z][^\s/<>]*)([^<>]*)/i;
const TAG_OUTSIDE_CODE = /```.*?```|`[^`\n]*`|<(\/?[a-z][^\s/<>]*)/gi;

/** A fenced directive or admonition holds prose, unless it is a cell or a listing. */
const PROSE_FENCE = /^\s*(?:admonish\b|\{(?!code|raw|r\b|python|julia|ojs|verbatim)[a-z])/;

const LIST_MARKER = /^[ \t>]*(?:[-*+]|\d+[.)]) /;

function tagsIn(source: string): Set<string> {
  const isCode = codeTracker((info) => PROSE_FENCE.test(info));
  const prose = source.split('\n').filter((line) => !isCode(line.replace(LIST_MARKER, '')));
  return new Set(Array.from(prose.join('\n').matchAll(TAG_OUTSIDE_CODE), (match) => match[1] ?? ''));
}

/**
 * Tells a tag from a word in angle brackets, such as `List<String>` or `<input>`: in one document, a tag has a
 * partner, closes itself, or is HTML's and has attributes or needs no partner.
 */
export function tagRecognizer(source: string): (tag: string) => boolean {
  let written: Set<string> | undefined;
  return (tag) => {
    const [, slash, name, rest = ''] = TAG.exec(tag) ?? [];
    if (!name) return true;
    const lower = name.toLowerCase();
    const known = isHtmlElement(lower);
    if (known && (slash || rest.includes('='))) return true;
    if (rest.endsWith('/')) return known || /^[a-z][\w:.-]*$/i.test(name);
    const capitals = name.length > 1 && name === name.toUpperCase();
    if (UNPAIRED.has(capitals ? lower : name)) return true;
    written ??= tagsIn(source);
    return written.has(slash ? name : `/${name}`);
  };
}

// The author's own style sheet, less what would fetch something or make an EPUB invalid.
import type { CssNode, List, ListItem } from 'css-tree';
import generate from 'css-tree/generator';
import parse from 'css-tree/parser';
import { ident } from 'css-tree/utils';
import walk from 'css-tree/walker';
import { diagnostic, type Report } from '../../diagnostics/diagnostic.js';
import type { Profile } from '../context.js';

/** Functions whose argument may be an address, apart from a plain `url()`, which has its own kind of node. */
const FETCHING_FUNCTION = /^(url|src|image|(-webkit-)?image-set)$/;

/** EPUB 3 forbids these in style sheets. */
const NOT_IN_EPUB = ['direction', 'unicode-bidi'];

const LONGEST_QUOTE = 60;

const nameOf = (escaped: string) => ident.decode(escaped).toLowerCase();

export function cleanExtraCss(css: string, profile: Profile, report: Report): string {
  const sheet = parse(css, { parseCustomProperty: true });
  walk(sheet, (node: CssNode, item: ListItem<CssNode> | null, list: List<CssNode> | null) => {
    const needless = isNeedless(node);
    const fault = needless ? undefined : objection(node, profile);
    if (!(needless || fault) || !item || !list) return undefined;
    list.remove(item);
    if (fault) {
      const [reason, hint] = fault;
      const text = generate(node).trim().slice(0, LONGEST_QUOTE);
      report(diagnostic('simplified', `“${text}” was left out of the extra CSS: ${reason}.`, {}, hint));
    }
    return walk.skip;
  });
  // A `<` that is followed by `/` stands only in a string or an address, where an escape means the same.
  return generate(sheet).replaceAll('</', '\\3c /');
}

/** A stray semicolon is no loss, nor is the name of an encoding once the text is decoded. */
function isNeedless(node: CssNode): boolean {
  return node.type === 'Raw' ? node.value.trim() === ';' : node.type === 'Atrule' && node.name === 'charset';
}

type Objection = [reason: string, hint?: string];

const FETCHES: Objection = [
  'a book fetches nothing',
  'Embed an image as a data: URL, and name fonts and style sheets in the settings.',
];
const UNREADABLE: Objection = ['it is not CSS that can be read'];

function objection(node: CssNode, profile: Profile): Objection | undefined {
  switch (node.type) {
    case 'Raw':
      return UNREADABLE;
    case 'Rule':
      return node.prelude.type === 'Raw' ? UNREADABLE : undefined;
    case 'Atrule':
      if (nameOf(node.name) === 'import') return FETCHES;
      if (nameOf(node.name) === 'font-face') return faultWithin(node);
      return node.prelude && nameOf(node.name) !== 'namespace' ? faultWithin(node.prelude) : undefined;
    case 'Declaration': {
      const property = nameOf(node.property);
      const fixed = property === 'position' && /fixed/i.test(generate(node.value));
      if (profile !== 'html' && (fixed || NOT_IN_EPUB.includes(property))) return ['EPUB does not allow it'];
      return faultWithin(node.value);
    }
    default:
      return undefined;
  }
}

function faultWithin(tree: CssNode): Objection | undefined {
  let found: Objection | undefined;
  walk(tree, (node) => {
    if (node.type === 'Raw' && node.value.trim()) found ??= UNREADABLE;
    if (node.type === 'Url' && !/^data:/i.test(node.value)) found = FETCHES;
    if (node.type === 'Function' && FETCHING_FUNCTION.test(nameOf(node.name))) found = FETCHES;
  });
  return found;
}

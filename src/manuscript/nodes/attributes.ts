import type { Alignment, Attributes, Extent, Id } from '../../book/nodes.js';
import { directionOf } from '../../config/language.js';
import { POINTS_IN } from '../../config/trim.js';
import type { Source } from '../../diagnostics/diagnostic.js';
import { classesOf, type Element } from '../tree/element.js';
import { quoted } from '../warn.js';
import type { Place } from './places.js';
import { idOf, type NodeScope, sourceOf } from './scope.js';

/** One declaration of an element's `style`. */
export function styleOf({ attributes }: Element, property: string): string | undefined {
  const declarations = attributes.style?.split(';').map((declaration) => declaration.split(':')) ?? [];
  return declarations
    .findLast(([name]) => name?.trim().toLowerCase() === property)?.[1]
    ?.trim()
    .toLowerCase();
}

function langOf(node: Element, scope: NodeScope): string | undefined {
  const written = node.attributes.lang ?? node.attributes['xml:lang'];
  if (!written) return undefined;
  try {
    return Intl.getCanonicalLocales(written.replaceAll('_', '-'))[0];
  } catch {
    scope.document.warn(
      'bad-attribute',
      `${quoted(written)} is not a language tag.`,
      node.line,
      'Use one such as fr or pt-BR.',
    );
    return undefined;
  }
}

export function attributesOf(node: Element, scope: NodeScope): Attributes {
  // Selection takes away each condition that it has met, so this one is in text that was parsed later.
  if (node.attributes.only !== undefined || node.attributes.except !== undefined) {
    const message =
      'A condition in a title that is given as an attribute or a setting has no effect: all readers get this text.';
    scope.document.warn('unknown-condition', message, node.line, 'Write the title as a heading.');
  }
  const classes = classesOf(node);
  const lang = langOf(node, scope);
  const turns = lang && directionOf(lang) !== directionOf(scope.lang);
  const direction = node.attributes.dir?.toLowerCase() ?? (turns ? directionOf(lang) : undefined);
  return {
    ...(classes.length > 0 && { classes }),
    ...(lang && { lang }),
    ...((direction === 'ltr' || direction === 'rtl') && { direction }),
  };
}

/** The scope of what lies inside something with these attributes. */
export function within(scope: NodeScope, { lang }: Attributes): NodeScope {
  return lang ? { ...scope, lang } : scope;
}

export type BlockBase = Attributes & { at: Source; id?: Id };

/** What every block has. A numbered block passes its label, which references to it will show. */
export function blockBase(node: Element, scope: NodeScope, label?: Omit<Place, 'id'>): BlockBase {
  const id = idOf(node, scope, label);
  return { at: sourceOf(node, scope), ...(id && { id }), ...attributesOf(node, scope) };
}

const ALIGNMENTS = new Map<string | undefined, Alignment>([
  ['left', 'start'],
  ['flushleft', 'start'],
  ['center', 'center'],
  ['centre', 'center'],
  ['centered', 'center'],
  ['text-center', 'center'],
  ['right', 'end'],
  ['flushright', 'end'],
  ['text-right', 'end'],
]);

export function alignmentOf(node: Element): Alignment | undefined {
  const signs = [
    node.tag,
    styleOf(node, 'text-align'),
    node.attributes.align?.toLowerCase(),
    ...classesOf(node),
  ];
  return ALIGNMENTS.get(signs.find((sign) => ALIGNMENTS.has(sign)));
}

const POINTS_PER_UNIT: Partial<Record<string, number>> = { ...POINTS_IN, px: 0.75, pc: 12 };

export function extentOf(node: Element, side: 'width' | 'height', scope: NodeScope): Extent | undefined {
  const written = node.attributes[side] || styleOf(node, side);
  if (!written || written === 'auto') return undefined;
  const [, digits, unit = 'px'] =
    /^(\d{1,5}(?:\.\d+)?|\.\d+)\s*(%|r?em|p[xtc]|in|[cm]m|\\(?:text|line)width)?$/.exec(
      written.trim().toLowerCase(),
    ) ?? [];
  const value = Number(digits);
  if (!(value > 0)) {
    scope.document.warn(
      'bad-attribute',
      `${quoted(written)} is not a ${side}.`,
      node.line,
      'Use one such as 50%, 4cm or 300px.',
    );
    return undefined;
  }
  const points = POINTS_PER_UNIT[unit];
  if (points) return { value: value * points, unit: 'pt' };
  return unit.endsWith('em')
    ? { value, unit: 'em' }
    : { value: Math.min(100, unit === '%' ? value : value * 100), unit: '%' };
}

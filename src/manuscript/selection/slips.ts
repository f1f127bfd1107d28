// What looks like a condition and is none. Its text is shown to every reader, so the author must hear of it.
import { nearest } from '../../config/suggest.js';
import { classesOf, type Element, hasClass, textOf } from '../tree/element.js';
import { quoted } from '../warn.js';
import { CONDITION_ATTRIBUTES, QUARTO_CLASSES } from './conditions.js';

const NEAR_ATTRIBUTE = /^(?:when|unless|on|ex)/;
const NOT_DISPLAYED = /(?:^|;)\s*display\s*:\s*none\b/i;

export function slipIn(node: Element): { message: string; hint: string } | undefined {
  const { attributes } = node;
  const misspelt = (name: string, meant: string) => ({
    message: `${quoted(name)} is no condition, so it is passed over.`,
    hint: `Did you mean "${meant}"?`,
  });
  for (const name of attributes.class?.includes('content') ? classesOf(node) : []) {
    const meant = nearest(name, QUARTO_CLASSES);
    if (meant && meant !== name.toLowerCase()) return misspelt(name, meant);
  }
  for (const name in attributes) {
    const meant = NEAR_ATTRIBUTE.test(name) && attributes[name] && nearest(name, CONDITION_ATTRIBUTES);
    if (meant && meant !== name) return misspelt(name, meant);
    if (meant && name.includes('-') && !hasClass(node, ...QUARTO_CLASSES))
      return {
        message: `"${name}" does nothing by itself, so this text is shown to every reader.`,
        hint: 'Put .content-visible or .content-hidden before it.',
      };
  }
  const { style, hidden } = attributes;
  if (style && hidden === undefined && NOT_DISPLAYED.test(style) && textOf(node).trim())
    return {
      message: '"display: none" is not read, so this text is shown.',
      hint: 'To leave it out, give the tag the attribute "hidden".',
    };
  return undefined;
}

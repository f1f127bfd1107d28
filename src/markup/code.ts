import { columnsOf, drawingScale } from '../book/drawings.js';
import type { Code, Token } from '../book/nodes.js';
import { escapeXml } from '../book/xml.js';
import { captionMarkup } from './caption.js';
import { leftToRight, type MarkupContext, nodeAttributes, scrollable } from './context.js';
import { container, element } from './xml.js';

const TAB_SIZE = 4;
/** Of code, in the ems of the text. */
const USUAL_SIZE = 0.85;

export function codeMarkup(code: Code, context: MarkupContext): string {
  let text = '';
  for (const line of code.lines) {
    for (const { role, text: token } of context.profile === 'kindle' ? withoutTabs(line) : line) {
      text += role ? `<span class="${role}">${escapeXml(token)}</span>` : escapeXml(token);
    }
    text += '\n';
  }
  const content = element('code', { class: code.language && `language-${code.language}` }, text);
  const own = nodeAttributes(code, context, code.caption && 'listing');
  const box = {
    dir: code.direction ?? leftToRight(context),
    ...scrollable(context),
    style: drawingStyle(code, context),
  };
  if (!code.caption) return element('pre', { ...own, ...box }, content);
  return container('figure', own, [
    captionMarkup('figcaption', code.caption, context),
    element('pre', box, content),
  ]);
}

/** The share of a screen's width that code's lines may take, over the ems of one column. */
const SCREEN_SHARE = 82 / 0.6;

/** A drawing is never wrapped. A browser scrolls it, and a reader that knows its screen's width sizes it to that. */
function drawingStyle(code: Code, { profile }: MarkupContext): string | undefined {
  if (!code.drawing) return undefined;
  const unwrapped = 'white-space: pre; line-height: 1.2';
  if (profile === 'html') return unwrapped;
  const fixed = `${unwrapped}; font-size: ${(USUAL_SIZE * drawingScale(code)).toFixed(2)}em`;
  const share = (SCREEN_SHARE / columnsOf(code)).toFixed(2);
  return profile === 'kindle' ? fixed : `${fixed}; font-size: min(${USUAL_SIZE}em, ${share}vw)`;
}

/** Calibre drops tabs when it writes MOBI. */
function withoutTabs(line: Token[]): Token[] {
  let column = 0;
  const expand = (piece: string) => {
    const text = piece === '\t' ? ' '.repeat(TAB_SIZE - (column % TAB_SIZE)) : piece;
    column += text.length;
    return text;
  };
  return line.map((token) => ({ ...token, text: token.text.replace(/\t|[^\t]+/g, expand) }));
}

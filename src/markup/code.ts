import type { Code, Token } from '../book/nodes.js';
import { escapeXml } from '../book/xml.js';
import { captionMarkup } from './caption.js';
import { leftToRight, type MarkupContext, nodeAttributes, scrollable } from './context.js';
import { container, element } from './xml.js';

const TAB_SIZE = 4;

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
  const box = { dir: code.direction ?? leftToRight(context), ...scrollable(context) };
  if (!code.caption) return element('pre', { ...own, ...box }, content);
  return container('figure', own, [
    captionMarkup('figcaption', code.caption, context),
    element('pre', box, content),
  ]);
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

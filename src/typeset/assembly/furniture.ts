import type { Metadata } from '../../book/book.js';
import { plainText } from '../../book/walk.js';
import type { RunningHead } from '../../config/settings.js';
import type { HouseStyle } from '../house-style.js';
import { setLabel } from '../inline/label.js';
import type { InlineContext, Line, TextStyle } from '../inline/line.js';
import type { Box, Item } from '../items.js';
import { withoutFullStop } from '../matter/opener.js';
import type { Unit } from '../matter/plan.js';
import { type Sheet, sideOf } from './paginate.js';

/** In ems: the room that a running head leaves for the folio. */
const FOLIO_ROOM = 3.2;

/** More characters than any running head has room for. */
const LONGEST_HEAD = 200;

/** Makes the running head and the folio of each page. */
export function furnisher(
  house: HouseStyle,
  metadata: Metadata,
  context: InlineContext,
): (sheet: Sheet, block: Box) => Item[] {
  const { design, lang, direction, furniture } = house;
  const { size, clearance } = furniture;
  const serif = design.headings === 'serif';
  const centred = design.opener.align === 'center';
  const folioStyle: TextStyle = {
    family: serif ? 'body' : 'heading',
    size,
    lang,
    direction: 'ltr',
    bold: !serif,
  };
  const headStyle: TextStyle = serif
    ? { family: 'body', size, lang, direction, smallCaps: 'all', tracking: 0.09 }
    : { family: 'heading', size, lang, direction, color: house.colors.quiet };
  const headY = Math.max(house.top - design.leading * 1.25, clearance + size * 1.2);
  const footY = Math.min(
    house.top + house.height + design.leading * 1.5,
    design.trim.height - clearance - size * 0.4,
  );
  const heads = new Map<string, Line>();

  return ({ kind, folio, content }, block) => {
    if (!content || kind === 'blank' || kind === 'display') return [];
    const recto = sideOf(folio.index) === 'recto';
    const outerIsRight = recto === (direction === 'ltr');
    const left = Math.max(block.x, clearance);
    const right = Math.min(block.x + block.width, design.trim.width - clearance);
    const put = (line: Line, y: number, fromOuter?: number): Item => {
      const x =
        fromOuter === undefined
          ? (left + right - line.right) / 2
          : outerIsRight
            ? right - fromOuter - line.right
            : left + fromOuter;
      return { kind: 'group', x, y, items: line.items };
    };
    const number = setLabel(folio.text, folioStyle, context);
    const { left: onVerso, right: onRecto } = design.runningHeads;
    if (kind === 'opener' || (onVerso === 'none' && onRecto === 'none')) {
      return [put(number, footY, centred ? undefined : 0)];
    }
    const text = headText(recto ? onRecto : onVerso, metadata, content.unit);
    const room =
      Math.min(block.width, design.trim.width - 2 * clearance) - size * FOLIO_ROOM * (centred ? 2 : 1.2);
    const head = heads.get(text) ?? shortened(text, room, headStyle, context);
    heads.set(text, head);
    return [put(head, headY, centred ? undefined : size * FOLIO_ROOM), put(number, headY, 0)];
  };
}

function headText(kind: RunningHead, { title, authors }: Metadata, { section, part }: Unit): string {
  switch (kind) {
    case 'none':
      return '';
    case 'title':
      return title;
    case 'author':
      return authors.join(', ') || title;
    case 'chapter': {
      const own = section.opener?.title.length ? section.opener.title : section.title;
      const name = section.showTitle && plainText(withoutFullStop(own)).trim();
      return name ? [part, name].filter(Boolean).join(' · ') : title;
    }
  }
}

/** A head that is too long loses its subtitle, or else its last words. */
function shortened(text: string, room: number, style: TextStyle, context: InlineContext): Line {
  const whole = setLabel(text.slice(0, LONGEST_HEAD), style, context);
  if (whole.right <= room) return whole;
  const main = /^(.{8,}?)(?:[:;.] | ?[—–] ?| \()/u.exec(text)?.[1];
  const spaced = /\s/.test(text.slice(0, 20));
  const pieces = text.slice(0, LONGEST_HEAD).match(spaced ? /\s*\S+/gu : /\P{M}\p{M}*/gu) ?? [];
  const cut = pieces.map(
    (_, dropped) =>
      `${pieces
        .slice(0, -dropped - 1)
        .join('')
        .replace(/[,;:.]$/, '')}…`,
  );
  for (const candidate of main ? [main, ...cut] : cut) {
    const line = setLabel(candidate, style, context);
    if (line.right <= room) return line;
  }
  return setLabel('', style, context);
}

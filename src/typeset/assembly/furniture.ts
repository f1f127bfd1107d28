import type { Metadata } from '../../book/book.js';
import type { Style } from '../../config/theme/style.js';
import { type HouseStyle, sizeOnPage } from '../house-style.js';
import { setLabel } from '../inline/label.js';
import type { InlineContext, Line, TextStyle } from '../inline/line.js';
import { typeOf } from '../inline/run-style.js';
import type { Box, Item } from '../items.js';
import { headText } from './head-text.js';
import { type Sheet, sideOf } from './paginate.js';

/** In ems: the room that a running head leaves for the folio. */
const FOLIO_ROOM = 3.2;

/** In ems: from a running head's baseline to the rule under it. */
const RULE_GAP = 0.55;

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
  const { styles } = house;
  const typeFor = (style: Style, flow: TextStyle['direction']): TextStyle => ({
    family: 'body',
    ...typeOf(style, house),
    size: sizeOnPage(design, style),
    lang,
    direction: flow,
  });
  const headStyle = styles['running-head'];
  const headType = typeFor(headStyle, direction);
  // A page number in the middle has no room beside a running head.
  const folioAtTop = styles.folio.place === 'top' && styles.folio.align !== 'center';
  const headY = Math.max(house.top - design.leading * 1.25, clearance + size * 1.2);
  const footY = Math.min(
    house.top + house.height + design.leading * 1.5,
    design.trim.height - clearance - size * 0.4,
  );
  const heads = new Map<string, Line>();

  const headAndFolio = ({ kind, folio, content }: Sheet, block: Box): Item[] => {
    if (!content || kind === 'blank' || kind === 'display') return [];
    const recto = sideOf(folio.index) === 'recto';
    const outerIsRight = recto === (direction === 'ltr');
    const left = Math.max(block.x, clearance);
    const right = Math.min(block.x + block.width, design.trim.width - clearance);
    const put = (line: Line, y: number, { align }: Style, fromEdge = 0): Item => {
      const atRight = outerIsRight === (align !== 'inner');
      const x =
        align === 'center'
          ? (left + right - line.right) / 2
          : atRight
            ? right - fromEdge - line.right
            : left + fromEdge;
      return { kind: 'group', x, y, items: line.items };
    };
    const number = (style: Style, y: number) =>
      put(setLabel(bracketed(folio.text, style), typeFor(style, 'ltr'), context), y, style);
    const { left: onVerso, right: onRecto } = design.runningHeads;
    const headless = onVerso === 'none' && onRecto === 'none';
    if (kind === 'opener' || headless) {
      return [number(kind === 'opener' || folioAtTop ? styles['opener-folio'] : styles.folio, footY)];
    }
    const text = headText(
      recto ? 'right' : 'left',
      design,
      { ...metadata, ...content.unit.volume },
      content.unit,
    );
    const folioRoom = folioAtTop ? size * FOLIO_ROOM : 0;
    const room =
      Math.min(block.width, design.trim.width - 2 * clearance) -
      folioRoom * (headStyle.align === 'center' ? 2 : 1.2);
    const head = heads.get(text) ?? shortened(text, room, headType, context);
    heads.set(text, head);
    const besideFolio = (headStyle.align === 'inner') === (styles.folio.align === 'inner');
    const items = [
      put(head, headY, headStyle, besideFolio ? folioRoom : 0),
      number(styles.folio, folioAtTop ? headY : footY),
    ];
    const { ruleBelow: rule } = headStyle;
    if (rule) {
      const height = Math.max(house.hairline, rule.thickness ?? 0);
      const color = house.color(rule.color);
      items.push({
        kind: 'rectangle',
        x: left,
        y: headY + size * RULE_GAP,
        width: right - left,
        height,
        color,
      });
    }
    return items;
  };
  const { reviewCopy } = metadata;
  if (!reviewCopy) return headAndFolio;

  // The notice of a review copy shares the foot line with the folio, on the inner side. A long one goes below.
  const noticeType = typeFor(styles['review-notice'], direction);
  const notice = shortened(reviewCopy, house.width, noticeType, context);
  const isBeside =
    notice.right <= (house.width - size * FOLIO_ROOM) / 2 &&
    [styles.folio, styles['opener-folio']].every(({ align }) => align !== 'inner');
  return (sheet, block) => {
    if (sheet.kind === 'blank') return [];
    const innerIsLeft = (sideOf(sheet.folio.index) === 'recto') === (direction === 'ltr');
    const x = block.x + (block.width - notice.right) * (isBeside ? Number(!innerIsLeft) : 0.5);
    const y = isBeside ? footY : Math.min(footY + size * 1.4, design.trim.height - size * 0.4);
    return [...headAndFolio(sheet, block), { kind: 'group', x, y, items: notice.items }];
  };
}

function bracketed(folio: string, { brackets }: Style): string {
  if (!brackets) return folio;
  const [before, after = before] = brackets.split(' ');
  return `${before}\u00a0${folio}\u00a0${after}`;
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

import type { Id } from '../../book/nodes.js';
import { numeral } from '../../book/numerals.js';
import type { Source } from '../../diagnostics/diagnostic.js';
import type { Medium } from '../house-style.js';
import type { Page } from '../layout.js';
import type { Unit } from '../matter/plan.js';
import { isDisplay } from '../matter/unit-flow.js';
import type { Side } from '../pages/breaks.js';
import type { Leaf, UnitLayout } from '../set-unit.js';
import { type Folio, survey } from './folios.js';

export interface SetUnit extends Unit {
  layout: UnitLayout;
  /** What the stand-in sources of its pictures stand for. */
  sources: Source[];
}

/** A page with its number. A blank one has no unit. */
export interface Sheet {
  kind: Page['kind'];
  folio: Folio;
  content?: { unit: SetUnit; leaf: Leaf; index: number };
}

export function sideOf(index: number): Side {
  return index % 2 === 0 ? 'recto' : 'verso';
}

/** Puts the units' pages in a row, with the blank pages that bring sections to the right side, and numbers them. */
export function paginate(units: readonly SetUnit[], medium: Medium): Sheet[] {
  const sheets: Sheet[] = [];
  let numbering: Page['numbering'] = 'roman';
  let origin = 0;
  const push = (kind: Page['kind'], content?: Sheet['content']) => {
    const index = sheets.length;
    const number = index - origin + 1;
    const text = numeral(number, numbering === 'roman' ? 'lower-roman' : 'decimal');
    sheets.push({ kind, folio: { index, number, numbering, text }, content });
  };
  for (const unit of units) {
    const startsBody = numbering === 'roman' && unit.section.matter !== 'front';
    // Page 1 is a recto on screen too, or every spread after it would be the wrong way round.
    if ((startsBody || unit.recto) && sideOf(sheets.length) === 'verso') push('blank');
    if (unit.verso && sideOf(sheets.length) === 'recto') push('blank');
    if (startsBody) {
      numbering = 'arabic';
      origin = sheets.length;
    }
    const opening = isDisplay(unit) ? 'display' : 'opener';
    unit.layout.leaves[sideOf(sheets.length)].forEach((leaf, index) => {
      push(
        leaf.plate
          ? 'display'
          : leaf.items.length === 0
            ? 'blank'
            : index === 0 || unit.section.page
              ? opening
              : 'text',
        {
          unit,
          leaf,
          index,
        },
      );
    });
  }
  if (medium === 'print' && sideOf(sheets.length) === 'verso') push('blank');
  return sheets;
}

export function foliosOf(sheets: readonly Sheet[]): Map<Id, Folio> {
  const folios = new Map<Id, Folio>();
  for (const { content, folio } of sheets) {
    if (content) for (const id of survey(content.leaf.items).ids) if (!folios.has(id)) folios.set(id, folio);
  }
  return folios;
}

import type { Definitions, List, ListItem } from '../../book/nodes.js';
import { numeral } from '../../book/numerals.js';
import { setLabel } from '../inline/label.js';
import { addBlocks } from './blocks.js';
import { bind, type Flow, hold, space } from './flow.js';
import { addDisplayText, attachLabel } from './lines.js';
import { blockSpace, type FlowScope, fromStart, inset, onGrid, paragraphIndent, tagged } from './scope.js';
import { addStyled, styleFor } from './style.js';
import { PENALTY } from './vbox.js';

const BULLETS = ['•', '–', '·'];

/** In lines. */
const SHORT_LIST = 5;

/** In ems, between a label and its item. */
const LABEL_GAP = 0.55;

export function addList(flow: Flow, outer: FlowScope, list: List): void {
  const style = styleFor(outer, 'list', list);
  const within = outer.paragraphs === 'tight' || (outer.listDepth > 0 && list.tight);
  const unspaced = { ...style, spaceAbove: undefined, spaceBelow: undefined };
  addStyled(flow, outer, within ? unspaced : style, (scope) => addItems(flow, scope, list));
}

function addItems(flow: Flow, outer: FlowScope, list: List): void {
  const scope = tagged(outer, 'L', { numbering: list.ordered?.numbering ?? 'bullet' });
  const style = { ...scope.text, numerals: 'tabular' as const };
  const texts = list.items.map((item, index) => labelOf(list, item, index, scope.listDepth));
  const gap = scope.text.size * LABEL_GAP;
  const widest = texts.reduce((most, text) => Math.max(most, setLabel(text, style, scope.context).right), 0);
  const indent = Math.max(paragraphIndent(scope), widest + gap);
  const between = !list.tight ? blockSpace(scope) : onGrid(scope) ? 0 : scope.leading * 0.12;

  space(flow, between);
  const top = flow.vboxes.length;
  list.items.forEach((item, index) => {
    const entry = tagged(scope, 'LI');
    const label = setLabel(texts[index] ?? '', style, scope.context, tagged(entry, 'Lbl').tag);
    const body: FlowScope = {
      ...inset(tagged(entry, 'LBody'), indent),
      paragraphs: list.tight ? 'tight' : 'spaced',
      align: scope.align === 'justify' ? 'justify' : 'start',
      listDepth: scope.listDepth + 1,
    };
    if (index > 0) space(flow, between);
    if (index > 0 && (index === 1 || index === list.items.length - 1)) hold(flow, PENALTY.awkward);
    // Where nesting has left no room for an indent, the label takes a line of its own.
    const cramped = scope.width - body.width < indent - gap / 2;
    const first = flow.vboxes.length;
    if (!cramped) addBlocks(flow, body, item.blocks);
    const offset = cramped ? 0 : indent - gap - label.right;
    attachLabel(flow, scope, first, label, fromStart(scope, offset, label.right));
    if (cramped) addBlocks(flow, body, item.blocks);
  });
  // Such a list is taken in at a glance.
  if (flow.vboxes.length - top <= SHORT_LIST) bind(flow, top, PENALTY.unwise);
}

function labelOf({ ordered }: List, { checked }: ListItem, index: number, depth: number): string {
  const box = checked === undefined ? undefined : checked ? '☑' : '☐';
  if (!ordered) return box ?? BULLETS[depth % BULLETS.length] ?? '';
  const number = `${numeral(ordered.start + index, ordered.numbering)}.`;
  return box ? `${number} ${box}` : number;
}

export function addDefinitions(flow: Flow, outer: FlowScope, definitions: Definitions): void {
  addStyled(flow, tagged(outer, 'L'), styleFor(outer, undefined, definitions), (scope) => {
    for (const { terms, descriptions } of definitions.items) {
      const entry = tagged(scope, 'LI');
      space(flow, blockSpace(scope));
      addStyled(flow, tagged(entry, 'Lbl'), styleFor(scope, 'term'), (term) => {
        for (const inlines of terms) {
          addDisplayText(flow, term, inlines);
          hold(flow);
        }
      });
      addStyled(flow, tagged(entry, 'LBody'), styleFor(scope, 'definition'), (body) => {
        descriptions.forEach((blocks, index) => {
          if (index > 0) space(flow, blockSpace(scope));
          addBlocks(flow, body, blocks);
        });
      });
    }
    space(flow, blockSpace(scope));
  });
}

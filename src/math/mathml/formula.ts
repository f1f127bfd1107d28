import { rowSlot } from '../slots.js';
import type { Marker, Node, Table } from '../tex/nodes.js';
import { element, type MathElement, serialize, textOf, token } from './element.js';
import { rowOf, wrappable } from './spacing.js';
import type { Style } from './style.js';
import { tableElement } from './table.js';
import { atomsOf } from './write.js';

const NAMESPACE = 'http://www.w3.org/1998/Math/MathML';

/** An equation, or one row of several, that is to have a number. */
export interface Numbering {
  labels: string[];
  /** The author's own number, without parentheses. */
  tag?: string;
}

/** A formula whose MathML has slots where the numbers of its rows and of its references go. */
export interface WrittenFormula {
  mathml: string;
  /** Present when the whole has one number, which stands outside the MathML. */
  whole?: Numbering;
  rows: Numbering[];
  /** The labels that it refers to. */
  references: string[];
}

export function writeFormula(nodes: Node[], display: boolean): WrittenFormula {
  const style: Style = { level: display ? 0 : 1, text: {}, depth: 0, found: { markers: [], references: [] } };
  const { markers, references } = style.found;
  const rows: Numbering[] = [];
  let body = nodes;
  let numbered = false;
  let table = soleTable(body);
  // An `equation` is no more than its one cell, which may itself be a table.
  while (display && table?.rows.length === 1 && table.columns.length === 1 && table.style === 'display') {
    numbered ||= Boolean(table.numbered);
    body = [...body.filter(isMarker), ...(table.rows[0]?.cells[0] ?? [])];
    table = soleTable(body);
  }
  let children: MathElement[];
  if (display && table) {
    markers.push(...body.filter(isMarker));
    const written: [MathElement, Marker[]][] = [];
    const mtable = tableElement(table, style, atomsOf, (row, own) => written.push([row, own]));
    const marked = written.filter(([, own]) => own.some(isNumbering)).length;
    if (table.equations && written.length > 1 && (table.numbered || marked > 1)) {
      // What stands outside the environment goes to its first row.
      written[0]?.[1].unshift(...body.filter(isMarker));
      numberRows(mtable, written, Boolean(table.numbered), rows, style);
      markers.length = 0;
    } else numbered ||= Boolean(table.numbered);
    children = [mtable];
  } else children = wrappable(atomsOf(body, style), style.level, display);

  let whole = display && rows.length === 0 ? numberingOf(markers, numbered, style) : undefined;
  if (whole && markers.some((marker) => 'tag' in marker && marker.bare)) {
    // The formats put parentheses around the number of a whole equation, so this one has to be a row's.
    const row = element('mtr', [element('mtd', children, { style: 'padding:0' })]);
    const mtable = element('mtable', [row], { displaystyle: 'true' });
    numberRows(mtable, [[row, markers]], true, rows, style);
    [children, whole] = [[mtable], undefined];
  }
  const attributes = {
    xmlns: NAMESPACE,
    display: display ? 'block' : undefined,
    class: children[0]?.attributes.class === 'math-part' ? 'math-lines' : undefined,
  };
  return { mathml: serialize(element('math', children, attributes)), whole, rows, references };
}

const isMarker = (node: Node) => node.type === 'marker';
const isNumbering = (marker: Marker) => 'label' in marker || 'tag' in marker;

function soleTable(nodes: Node[]): Table | undefined {
  const [first, second] = nodes.filter((node) => !isMarker(node) && node.type !== 'kern');
  return first?.type === 'table' && !second ? first : undefined;
}

/** It has a number if it has a label or a tag, or if LaTeX would give it one. */
function numberingOf(markers: Marker[], numbered: boolean, style: Style): Numbering | undefined {
  const labels = markers.flatMap((marker) => ('label' in marker ? marker.label : []));
  const [tag, another] = markers.filter((marker) => 'tag' in marker);
  if (another) throw new Error('One equation has two tags');
  if (tag)
    return {
      labels,
      tag: textOf(rowOf(atomsOf([tag.tag], style), 1))
        .replaceAll('\u00a0', ' ')
        .replace(/['’](?=['’]*$)/g, '′')
        .trim(),
    };
  return labels.length > 0 || (numbered && !markers.some((marker) => 'unnumbered' in marker))
    ? { labels }
    : undefined;
}

/** Gives each row a last cell for its number, and an empty first one that keeps the equations in the middle. */
function numberRows(
  table: MathElement,
  written: [MathElement, Marker[]][],
  numbered: boolean,
  rows: Numbering[],
  style: Style,
): void {
  const numberings = written.map(([, markers]) => numberingOf(markers, numbered, style));
  if (!numberings.some(Boolean)) return;
  const columns = written[0]?.[0].children.length ?? 1;
  Object.assign(table.attributes, {
    class: 'math-numbered',
    style: `grid-template-columns:1fr repeat(${columns},auto) 1fr`,
  });
  for (const [index, [row, markers]] of written.entries()) {
    const numbering = numberings[index];
    const slot = numbering && rowSlot(rows.push(numbering) - 1);
    const bare = markers.some((marker) => 'tag' in marker && marker.bare);
    const number = slot ? [token('mtext', bare ? slot : `(${slot})`)] : [];
    row.children.unshift(element('mtd', [], { class: 'math-margin', style: 'padding:0' }));
    row.children.push(
      element('mtd', number, { class: 'math-number', columnalign: 'right', style: 'padding:0 0 0 1em' }),
    );
  }
}

import type { Section } from '../../book/book.js';
import { type KeptTable, keptTable } from '../../book/kept-table.js';
import type { Block, Formula } from '../../book/nodes.js';
import { numeral } from '../../book/numerals.js';
import { escapeXml } from '../../book/xml.js';
import { diagnostic } from '../../diagnostics/diagnostic.js';
import type { Numbering, ReadFormula, TexReader } from '../../math/reader.js';
import { withNumbers } from '../../math/slots.js';
import type { Draft, DraftVolume, Macros } from '../draft.js';
import { subequationsIn } from '../markdown/subequations.js';
import type { VolumePlaces } from '../structure/volume-places.js';
import { type Element, element, textOf } from '../tree/element.js';
import type { ParsedDocument } from '../tree/parse.js';
import { quoted } from '../warn.js';
import { blockBase } from './attributes.js';
import type { NodeScope, Reading } from './scope.js';

/** What reads a book's formulas, and what they refer to, which is known only when all of the book has been read. */
export interface Formulas extends Readers {
  /** Those of a volume, which start from the set's macros and its own, or else the book's. */
  readersOf(volume: DraftVolume | undefined): Readers;
  /** After an edit, only the formulas that are not in it are parsed. */
  known?: KeptTable<ReadFormula>;
  references: { label: string; document: ParsedDocument; line: number }[];
}

interface Readers {
  reader: TexReader;
  /** Knows no macros. A preamble may rebuild a standard command from parts that only LaTeX has. */
  withoutPreamble: TexReader | undefined;
}

const LABEL = /\\label\{[^{}]*\}/g;
const BOOKDOWN_LABEL = /\(\\#([^()]*)\)/g;
const TAG = /\\tag\*?\{[^{}]*\}/;

/** Stands for the number of the book's nth reference from a formula. No author's text has its first character. */
const awaited = (index: number) => `\0${index}\0`;
const AWAITED = /\0(\d+)\0/g;

export async function startFormulas({ macros: all = [], report, memo, entries }: Draft): Promise<Formulas> {
  const { TexReader } = await import('../../math/reader.js');
  const first = entries.find((entry) => entry.kind === 'document');
  const known =
    first && memo && !memo.forgets ? await keptTable<ReadFormula>(memo, 'formulas', first.path) : undefined;
  const made = new Map<DraftVolume | undefined, Readers>();
  const readersOf = (volume: DraftVolume | undefined) => {
    const macros = all.filter((one) => !one.volume || one.volume === volume);
    const readers = made.get(volume) ?? readersWith(macros, () => new TexReader(known), report);
    made.set(volume, readers);
    return readers;
  };
  return { ...readersOf(undefined), readersOf, known, references: [] };
}

function readersWith(macros: Macros[], newReader: () => TexReader, report: Draft['report']): Readers {
  const reader = newReader();
  for (const { tex, file } of macros) {
    const problems = reader.define(tex);
    // A LaTeX preamble defines much that is not mathematics, so only a file of macros is held to account.
    if (!file) continue;
    for (const { offset, problem } of problems) {
      const at = { file, line: tex.slice(0, offset).split('\n').length };
      report(diagnostic('bad-math', `This definition cannot be read. ${sentence(problem)}`, at));
    }
  }
  return { reader, withoutPreamble: macros.some(({ file }) => !file) ? newReader() : undefined };
}

const sentence = (words: string) => words.replace(/\.?$/, '.');
const texOf = (node: Element) => textOf(node).replace(BOOKDOWN_LABEL, '\\label{$1}').trim();

/** Nothing, after a warning, for TeX that cannot be read. */
function read(node: Element, display: boolean, { book, document }: NodeScope): ReadFormula | undefined {
  const { reader, withoutPreamble } = book.formulas ?? {};
  const own = reader?.read(texOf(node), display) ?? { problem: 'Formulas are not read in this place' };
  const plain = 'problem' in own ? withoutPreamble?.read(texOf(node), display) : undefined;
  const result = plain && 'mathml' in plain ? plain : own;
  if ('mathml' in result) {
    for (const warning of result.warnings) document.warn('bad-math', sentence(warning), node.line);
    return result;
  }
  const hint = 'It is shown as typed. Write a dollar sign that starts no formula as \\$.';
  document.warn('bad-math', `This formula cannot be read. ${sentence(result.problem)}`, node.line, hint);
  return undefined;
}

function awaitReferences({ references }: ReadFormula, { line }: Element, scope: NodeScope): string[] {
  const all = scope.book.formulas?.references ?? [];
  return references.map((label) => awaited(all.push({ label, document: scope.document, line }) - 1));
}

/** A formula in the text. It is `blank` if it only defines macros. */
export function formulaOf(node: Element, scope: NodeScope): Formula | 'blank' | undefined {
  const formula = read(node, false, scope);
  if (!formula) return undefined;
  if (formula.blank) return 'blank';
  const mathml = withNumbers(formula.mathml, [], awaitReferences(formula, node, scope));
  return { tex: texOf(node).replace(LABEL, '').trim(), mathml };
}

/** A displayed formula. It, or each of its rows, is numbered if it has an id, a `\label` or a `\tag`, or if LaTeX would number it. */
export function equationOf(node: Element, scope: NodeScope): Block[] {
  const group = subequationsIn(textOf(node));
  if (group) {
    const displays = group.displays.map(({ tex, offset }) => element('#equation', node.line + offset, [tex]));
    const named = { ...node, attributes: { id: group.id ?? node.attributes.id } };
    return subequationsOf(named, scope, (inner) => displays.flatMap((one) => equationOf(one, inner)));
  }
  const { words, places } = scope.book;
  const formula = read(node, true, scope);
  if (formula?.blank) return [];
  const typed = texOf(node);
  const references = formula ? awaitReferences(formula, node, scope) : [];
  const { id } = node.attributes;
  const numberings = formula ? numberingsOf(formula, id) : unreadNumberings(typed, id);
  const labelled = numberings.map(({ labels, tag }) => {
    const number = tag ? withNumbers(tag, [], references) : nextNumber(scope);
    return { labels, number, label: `${words.equation} ${number}` };
  });
  // The block has one id, under which the labels of all its rows find it.
  const [first, ...others] = labelled.flatMap(({ labels, ...place }) =>
    labels.map((name) => ({ name, place })),
  );
  const base = blockBase(
    { ...node, attributes: { ...node.attributes, id: first?.name } },
    scope,
    first?.place,
  );
  for (const { name, place } of others)
    if (base.id) places.name(scope.document, name, node, { id: base.id, ...place });
  if (!formula) {
    const lines = textOf(node).trim().split('\n');
    return [{ kind: 'code', ...base, lines: lines.map((text) => (text ? [{ text }] : [])) }];
  }
  const all = labelled.map(({ number }) => number);
  const number = formula.rows.length === 0 ? all[0] : undefined;
  const tex = (number ? typed.replace(TAG, '') : typed).replace(LABEL, '').trim();
  const mathml = withNumbers(formula.mathml, all, references);
  return [{ kind: 'equation', ...base, tex, mathml, ...(number && { number }) }];
}

/** The equations among these blocks are 3a, 3b and so on, and the node's id names their 3. */
export function subequationsOf(
  node: Element,
  scope: NodeScope,
  blocksIn: (inner: NodeScope) => Block[],
): Block[] {
  const { numbers, words, places } = scope.book;
  const number = numbers.next('equation');
  const blocks = blocksIn({ ...scope, subequations: { number, count: 0 } });
  const first = blocks.find(({ kind }) => kind === 'equation') ?? blocks[0];
  const { id: name } = node.attributes;
  if (first && name) {
    first.id ??= places.newId(name);
    places.name(scope.document, name, node, { id: first.id, number, label: `${words.equation} ${number}` });
  }
  return blocks;
}

function nextNumber({ book, subequations }: NodeScope): string {
  return subequations
    ? subequations.number + numeral(++subequations.count, 'lower-alpha')
    : book.numbers.next('equation');
}

/** An id after the formula names the first thing in it that has a number. */
function numberingsOf({ rows, whole }: ReadFormula, id: string | undefined): Numbering[] {
  const [first, ...rest] = whole ? [whole] : rows;
  if (!id) return first ? [first, ...rest] : [];
  return [{ ...first, labels: [id, ...(first?.labels ?? [])] }, ...rest];
}

/** A formula that cannot be read keeps its labels, so that references to it are not reported as well. */
function unreadNumberings(tex: string, id: string | undefined): Numbering[] {
  const labels = [id ?? [], Array.from(tex.matchAll(LABEL), ([label]) => label.slice(7, -1))].flat();
  return labels.length > 0 ? [{ labels }] : [];
}

/** Puts in their numbers wherever the references of formulas have come to stand: in MathML, a tag, or a link to one. */
export function resolveFormulaReferences(
  sections: Section[],
  { formulas }: Reading,
  places: VolumePlaces,
): void {
  if (!formulas?.references.length) return;
  const numbers = formulas.references.map(({ label, document, line }) => {
    const place = places.find(label, document) ?? places.seenFrom(document.source.volume).find(label);
    if (place?.number) return place.number;
    const message = `Nothing with a number has the label ${quoted(label)}, which this formula refers to.`;
    document.warn('unknown-reference', message, line, `Put \\label{${label}} in the equation.`);
    return '??';
  });
  // A tag may refer to another tag, or to itself.
  const numberAt = (index: string) =>
    (numbers[Number(index)] ?? '')
      .replace(AWAITED, (_, inner) => numbers[Number(inner)] ?? '')
      .replace(AWAITED, '??');
  const fill = (node: Record<string, unknown>) => {
    for (const [key, value] of Object.entries(node)) {
      if (typeof value === 'object' && value) fill(value as Record<string, unknown>);
      else if (typeof value === 'string' && value.includes('\0'))
        node[key] = value.replace(AWAITED, (_, index) =>
          key === 'mathml' ? escapeXml(numberAt(index)) : numberAt(index),
        );
    }
  };
  fill({ sections });
}

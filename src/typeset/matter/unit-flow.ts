import type { Section } from '../../book/book.js';
import { NARRATIVE_ROLES } from '../../book/first-words.js';
import { inlineRuns, plainText } from '../../book/walk.js';
import { addBlocks } from '../flow/blocks.js';
import { isDrama } from '../flow/drama.js';
import { type Flow, finish, newFlow, pad } from '../flow/flow.js';
import { inset, type Scope, styled } from '../flow/scope.js';
import { depthOf, type Strip, stack } from '../flow/strip.js';
import { smallSize } from '../house-style.js';
import type { ParagraphStyle } from '../inline/line.js';
import { addContents } from './contents.js';
import { addEndnotes } from './endnotes.js';
import { addOpener, addSink, unprintedIds } from './opener.js';
import type { Unit } from './plan.js';
import { addTitlePage } from './title-page.js';

/** The share of the page above a dedication or an epigraph. */
const INSCRIPTION_SINK = 0.22;

/** Front matter without a heading, and of fewer characters than this, is set like a dedication. */
const LONGEST_INSCRIPTION = 400;

/** The sections whose paragraphs are entries. */
const ENTRIES: Section['role'][] = ['bibliography', 'glossary'];

/** Whether its first page goes without a folio. */
export function isDisplay({ section, generated }: Unit): boolean {
  if (generated) return generated.kind === 'title-page';
  return section.role === 'part' || section.role === 'copyright' || isInscription(section);
}

function isInscription({ role, matter, blocks }: Section): boolean {
  if (role === 'dedication' || role === 'epigraph') return true;
  if (role !== 'preamble' || matter !== 'front') return false;
  return inlineRuns(blocks).reduce((length, run) => length + plainText(run).length, 0) < LONGEST_INSCRIPTION;
}

/** A unit's vertical list, without its footnotes. It is never empty. */
export function flowUnit(page: Scope, { section, generated, minor }: Unit): Strip[] {
  const flow = newFlow();
  flow.ids.push(section.id, ...unprintedIds(section));
  if (generated?.kind === 'title-page') addTitlePage(flow, page, generated.facts);
  else if (section.role === 'copyright') addCopyright(flow, page, section);
  else if (isInscription(section)) addInscription(flow, page, section);
  else {
    addOpener(flow, page, section, minor);
    if (generated?.kind === 'contents') addContents(flow, page, generated.lines);
    else if (generated?.kind === 'endnotes') addEndnotes(flow, { ...page, gridded: false }, generated.groups);
    else if (isDrama(section.blocks)) {
      addBlocks(flow, { ...page, drama: true, gridded: false, paragraphs: 'spaced' }, section.blocks);
    } else {
      const hanging = ENTRIES.includes(section.role);
      addBlocks(flow, page, section.blocks, { firstWords: firstWords(page, section), hanging });
    }
  }
  return finish(flow, page);
}

function firstWords({ house, leading }: Scope, { role }: Section): ParagraphStyle['firstWords'] {
  const kind = house.design.opener.firstWords;
  if (kind === 'plain' || !NARRATIVE_ROLES.includes(role)) return undefined;
  return kind === 'drop-cap' ? { kind, leading } : { kind };
}

/** Small type at the foot of the page. */
function addCopyright(flow: Flow, page: Scope, section: Section): void {
  const { design, height } = page.house;
  const small = styled(page, { size: smallSize(design, 0.82) });
  const scope: Scope = { ...small, align: design.opener.align, paragraphs: 'spaced', enclosed: true };
  const top = pad(flow, scope, 0);
  if (section.showTitle) addOpener(flow, page, section);
  addBlocks(flow, scope, section.blocks);
  if (section.notes.length === 0) top.height = Math.max(0, height - depthOf(stack(flow.strips)));
}

function addInscription(flow: Flow, page: Scope, section: Section): void {
  if (section.showTitle && section.title.length > 0) addOpener(flow, page, section);
  else addSink(flow, page, INSCRIPTION_SINK);
  const { opener } = page.house.design;
  const quoted = section.blocks.some(({ kind }) => kind !== 'paragraph');
  const margin = quoted || opener.align !== 'center' ? 0 : page.width * 0.1;
  const italic = section.role === 'dedication' && page.house.italics;
  const scope = styled(inset(page, margin, margin), { italic });
  addBlocks(flow, { ...scope, align: quoted ? 'start' : opener.align, paragraphs: 'spaced' }, section.blocks);
}

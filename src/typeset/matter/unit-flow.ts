import type { Section } from '../../book/book.js';
import { addBlocks } from '../flow/blocks.js';
import { type Flow, finish, newFlow, pad } from '../flow/flow.js';
import { inset, type Scope, styled } from '../flow/scope.js';
import { depthOf, type Strip, stack } from '../flow/strip.js';
import { smallSize } from '../house-style.js';
import { addContents } from './contents.js';
import { addEndnotes } from './endnotes.js';
import { addOpener, addSink, unprintedIds } from './opener.js';
import type { Unit } from './plan.js';
import { addHalfTitle, addTitlePage } from './title-page.js';

/** The share of the page above a dedication or an epigraph. */
const INSCRIPTION_SINK = 0.22;

/** Whether its first page goes without a folio. */
export function isDisplay({ section, generated }: Unit): boolean {
  if (generated) return generated.kind === 'title-page' || generated.kind === 'half-title';
  return section.role === 'part' || section.role === 'copyright' || section.form === 'inscription';
}

/** A unit's vertical list, without its footnotes. It is never empty. */
export function flowUnit(page: Scope, { section, generated }: Unit): Strip[] {
  const flow = newFlow();
  flow.ids.push(section.id, ...unprintedIds(section));
  if (generated?.kind === 'title-page') addTitlePage(flow, page, generated.facts);
  else if (generated?.kind === 'half-title') addHalfTitle(flow, page, generated.title);
  else if (section.role === 'copyright') addCopyright(flow, page, section);
  else if (section.form === 'inscription') addInscription(flow, page, section);
  else {
    addOpener(flow, page, section, section.minor);
    if (generated?.kind === 'contents') addContents(flow, page, generated.lines);
    else if (generated?.kind === 'endnotes') addEndnotes(flow, { ...page, gridded: false }, generated.groups);
    else if (section.form === 'drama')
      addBlocks(flow, { ...page, gridded: false, paragraphs: 'spaced' }, section.blocks);
    else addBlocks(flow, page, section.blocks);
  }
  return finish(flow, page);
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

import type { Section } from '../../book/book.js';
import type { Style } from '../../config/theme/style.js';
import { addBlocks } from '../flow/blocks.js';
import { type Flow, finish, newFlow, pad } from '../flow/flow.js';
import type { FlowScope } from '../flow/scope.js';
import { addStyled, styleFor } from '../flow/style.js';
import { depthOf, stack, type VBox } from '../flow/vbox.js';
import { addContents } from './contents.js';
import { addEndnotes } from './endnotes.js';
import { addMatterPage } from './matter-pages.js';
import { addOpener, addSink, unprintedIds } from './opener.js';
import type { Unit } from './plan.js';
import { addHalfTitle, addTitlePage } from './title-page.js';

/** Whether its first page goes without a folio. */
export function isDisplay({ section, generated }: Unit): boolean {
  if (generated) return generated.kind === 'title-page' || generated.kind === 'half-title';
  if (section.page) return true;
  return section.role === 'part' || section.role === 'copyright' || section.form === 'inscription';
}

/** A unit's vertical list, without its footnotes. It is never empty. */
export function flowUnit(page: FlowScope, { section, generated }: Unit, delays?: Flow['delays']): VBox[] {
  const flow = newFlow();
  flow.delays = delays;
  flow.ids.push(section.id, ...unprintedIds(section));
  if (generated?.kind === 'title-page') addTitlePage(flow, page, generated.facts);
  else if (generated?.kind === 'half-title') addHalfTitle(flow, page, generated.title);
  else if (section.page) addMatterPage(flow, page, section, section.page);
  else if (section.role === 'copyright') addCopyright(flow, page, section);
  else if (section.form === 'inscription') addInscription(flow, page, section);
  else {
    const blocks = addOpener(flow, page, section);
    if (generated?.kind === 'contents') addContents(flow, page, generated.lines);
    else if (generated?.kind === 'endnotes') addEndnotes(flow, { ...page, gridded: false }, generated.groups);
    else if (section.form === 'drama')
      addBlocks(flow, { ...page, gridded: false, paragraphs: 'spaced' }, blocks);
    else addBlocks(flow, page, blocks);
  }
  return finish(flow, page);
}

/** It stands at the foot of the page, unless its style gives it a sink. */
function addCopyright(flow: Flow, page: FlowScope, section: Section): void {
  const style = styleFor(page, 'copyright');
  const top = pad(flow, page, page.house.height * (style.sink ?? 0));
  const blocks = section.showTitle ? addOpener(flow, page, section) : section.blocks;
  addStyled(flow, { ...page, enclosed: true }, style, (scope) => addBlocks(flow, scope, blocks));
  if (section.notes.length === 0 && style.sink === undefined)
    top.height = Math.max(0, page.house.height - depthOf(stack(flow.vboxes)));
}

function addInscription(flow: Flow, page: FlowScope, section: Section): void {
  const style = styleFor(page, section.role === 'dedication' ? 'dedication' : 'inscription');
  const titled = section.showTitle && section.title.length > 0;
  if (!titled) addSink(flow, page, style);
  const blocks = titled ? addOpener(flow, page, section) : section.blocks;
  // A quotation or a poem has insets and an alignment of its own.
  const quoted = blocks.some(({ kind }) => kind !== 'paragraph');
  const own: Style = quoted
    ? { ...style, align: 'start', insetStart: undefined, insetEnd: undefined }
    : style;
  addStyled(flow, page, own, (scope) => addBlocks(flow, scope, blocks));
}

import type { Block, Division } from '../../book/nodes.js';
import { plainText } from '../../book/walk.js';
import type { Flow } from '../flow/flow.js';
import type { FlowScope } from '../flow/scope.js';
import { addContents, type ContentsLine } from './contents.js';

function lineOf(block: Block): ContentsLine | undefined {
  const [link, ...others] = block.kind === 'paragraph' ? block.inlines : [];
  if (link?.kind !== 'link' || !('id' in link.target) || others.length > 0) return undefined;
  const [first, , ...rest] = link.children;
  const number =
    first?.kind === 'span' && first.classes?.includes('entry-label') ? plainText([first]) : undefined;
  const title = number ? rest : link.children;
  return { id: link.target.id, number, title, text: plainText(link.children), rank: 'section', depth: 0 };
}

/** Sets a list of figures or tables as the contents are set. It declines one that holds anything but links. */
export function addCaptionList(flow: Flow, scope: FlowScope, { blocks }: Division): boolean {
  const lines = blocks.flatMap((block) => lineOf(block) ?? []);
  if (lines.length < blocks.length) return false;
  addContents(flow, scope, lines);
  // The lines were set from their links' words, so the count of placed text is told of the paragraphs here.
  const runs = blocks.flatMap((block) => (block.kind === 'paragraph' ? [block.inlines] : []));
  flow.vboxes.at(-1)?.ranges.push(...runs.map((run) => ({ run, from: 0, to: plainText(run).length })));
  return true;
}

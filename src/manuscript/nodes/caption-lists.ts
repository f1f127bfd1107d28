// The list of figures and the list of tables.
import type { GeneratedPage, Matter, Section } from '../../book/book.js';
import { repeatable, sectionsBeforeContents } from '../../book/contents.js';
import type { Block, Caption, Id, Inline } from '../../book/nodes.js';
import { scholarlyWordsFor } from '../../book/scholarly-words.js';
import { allBlocks, plainText } from '../../book/walk.js';
import type { Draft } from '../draft.js';
import { sameTitle } from '../structure/plan.js';
import { isElement, type TreeNode } from '../tree/element.js';
import type { ParsedDocument } from '../tree/parse.js';
import type { Reading } from './scope.js';

export interface ListedCaption {
  kind: 'figure' | 'table';
  id: Id;
  number?: string;
  caption: Caption;
  /** The author's shorter words for the list. */
  short?: Inline[];
}

const LISTS = [
  { kind: 'figure', name: 'figures', mark: 'lof' },
  { kind: 'table', name: 'tables', mark: 'lot' },
] as const;

function lineOf({ id, number, caption, short }: ListedCaption, at: Block['at'], book: Reading): Block {
  const [first, ...rest] = short ?? repeatable(caption.inlines);
  // A caption that is set as a paragraph has its label among its words.
  const label = caption.label ?? '';
  const lead =
    first?.kind === 'text' && label && first.text.startsWith(label)
      ? { ...first, text: first.text.slice(label.length + 2) }
      : first;
  const words = [...(lead && plainText([lead]) ? [lead] : []), ...rest];
  const numbered: Inline[] = number
    ? [
        { kind: 'span', classes: ['entry-label'], children: [{ kind: 'text', text: number }] },
        { kind: 'text', text: ' ' },
      ]
    : [];
  const children = [...numbered, ...(words.length > 0 ? words : [{ kind: 'text', text: label } as const])];
  return {
    kind: 'paragraph',
    at,
    role: 'entry',
    inlines: [{ kind: 'link', target: { id: book.places.finalId(id) }, children }],
  };
}

/** A list stands at its mark, under a heading of its name, or else in a section of its own after the contents. */
export function addCaptionLists(sections: Section[], placed: GeneratedPage[], book: Reading): void {
  const { captions, draft, places } = book;
  const words = scholarlyWordsFor(draft.lang);
  const contents = placed.find(({ kind }) => kind === 'contents');
  const own = sections.findIndex(({ id }) => id === contents?.before);
  const followsOwn = own >= 0 && sections.slice(0, own).every(({ matter }) => matter === 'front');
  const first = followsOwn ? own : sectionsBeforeContents({ sections });
  let place = first;
  const made = new Set<Section>();
  for (const { kind, name, mark } of LISTS) {
    const listed = captions?.filter((one) => one.kind === kind) ?? [];
    const at = sections[place]?.at;
    if (listed.length === 0 || !at) continue;
    const id = places.find(mark)?.id;
    const markIn = ({ blocks }: Section) => allBlocks(blocks).find((block) => id && block.id === id);
    const holder = sections.find(markIn);
    const marked = holder && markIn(holder);
    const list: Block = {
      kind: 'division',
      at,
      listsPages: true,
      blocks: listed.map((one) => lineOf(one, at, book)),
    };
    const headed = sections.find(
      ({ title, blocks }) => blocks.length === 0 && sameTitle(plainText(title), words[name]),
    );
    const heading = {
      role: 'chapter',
      title: [{ kind: 'text', text: words[name] }],
      showTitle: true,
      listed: true,
    } satisfies Partial<Section>;
    const sectionIn = (matter: Matter): Section => {
      const own = {
        at,
        id: places.newId(`list-of-${name}`),
        matter,
        depth: 0,
        ...heading,
        blocks: [list],
        notes: [],
      };
      made.add(own);
      return own;
    };
    if (holder && marked?.kind === 'division') {
      const isAlone = allBlocks(holder.blocks).every(
        ({ kind }) => kind === 'division' || kind === 'page-break',
      );
      if (isAlone && holder.title.length === 0) Object.assign(holder, heading);
      // As in LaTeX, the command makes a heading for the list, unless it stands under one of its own.
      if (isAlone || !marked.classes?.includes('headed')) marked.blocks.push(list);
      else {
        const next = sections.findIndex((one, index) => index > sections.indexOf(holder) && !made.has(one));
        sections.splice(next < 0 ? sections.length : next, 0, sectionIn(holder.matter));
      }
    } else if (draft.lists?.[name]) {
      if (headed) headed.blocks.push(list);
      else sections.splice(place++, 0, sectionIn('front'));
    }
  }
  if (contents && followsOwn && place > first) contents.before = sections[first]?.id;
}

export function listsCaptions({ lists }: Draft, documents: ParsedDocument[]): boolean {
  const isMark = (node: TreeNode) => isElement(node) && LISTS.some(({ mark }) => node.attributes.id === mark);
  return Boolean(lists?.figures || lists?.tables) || documents.some(({ nodes }) => nodes.some(isMark));
}

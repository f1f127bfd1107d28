// Subfigures, and other things that stand side by side.
import type { Block } from '../../book/nodes.js';
import { type Element, element, isBlank, isElement, type TreeNode, tagOf } from '../tree/element.js';
import { quoted } from '../warn.js';
import { blockBase, within } from './attributes.js';
import { blocksOf } from './blocks.js';
import { captioned } from './captions.js';
import type { NodeScope } from './scope.js';

const MOST_COLUMNS = 12;

export function hasLayout({ attributes }: Element): boolean {
  return ['layout', 'layout-ncol', 'layout-nrow'].some((name) => attributes[name] !== undefined);
}

/** The images of a paragraph that has nothing else. */
function imagesIn(node: TreeNode): Element[] {
  const inside = isElement(node) && node.tag === 'p' ? node.children : [node];
  const shown = inside.filter((child) => !isBlank(child) && tagOf(child) !== 'br');
  return shown.every((child) => tagOf(child) === 'img') ? shown.filter(isElement) : [];
}

/** The panels as they were typed: images that share a paragraph share a row. */
function typedRows(content: TreeNode[]): Element[][] {
  if (content.every((node) => isBlank(node) || tagOf(node) === 'img')) return [content.filter(isElement)];
  return content
    .filter((node) => !isBlank(node))
    .map((node) => {
      const images = imagesIn(node);
      return images.length > 0 ? images : [isElement(node) ? node : element('p', 0, [node])];
    });
}

/** Whether the content of a figure is several pictures, or several figures. */
export function arePanels(content: TreeNode[]): boolean {
  const panels = typedRows(content).flat();
  const isPicture = ({ tag, attributes }: Element) =>
    tag === 'img' || tag === 'figure' || /^fig[:-]/.test(attributes.id ?? '');
  return panels.length > 1 && panels.every(isPicture);
}

/** Quarto's `layout="[[1, 1], [1]]"`. Its negative numbers are spaces, which the panels have anyway. */
function statedRows(layout: string): number[][] | undefined {
  const rows = [...layout.matchAll(/\[([^[\]]*)\]/g)].map(([, row = '']) => row.split(',').map(Number));
  const widths = rows.map((row) => row.filter((width) => width > 0)).filter((row) => row.length > 0);
  return widths.length > 0 && rows.flat().every(Number.isFinite) ? widths : undefined;
}

/** The relative widths that the attributes ask for, row by row. The last row is repeated as needed. */
function askedRows(node: Element, count: number, { document }: NodeScope): number[][] | undefined {
  const { layout, 'layout-ncol': across, 'layout-nrow': down } = node.attributes;
  const columns = across ? Number(across) : Math.ceil(count / Number(down));
  const even = Number.isInteger(columns) && columns > 0 && columns <= MOST_COLUMNS;
  const rows = layout ? statedRows(layout) : even ? [Array.from({ length: columns }, () => 1)] : undefined;
  if (!rows && hasLayout(node)) {
    const hint = 'Write layout-ncol=2, or the widths of each row, as in layout="[[1, 1], [1]]".';
    document.warn(
      'bad-attribute',
      `${quoted(layout ?? across ?? down ?? '')} is not a layout.`,
      node.line,
      hint,
    );
  }
  return rows;
}

const percentOf = ({ attributes }: Element) => Number(/^([\d.]+)%$/.exec(attributes.width ?? '')?.[1]);

/** Each row's shares of the measure, for `count` panels. */
function sharesOf(rows: number[][], count: number): number[][] {
  const shares: number[][] = [];
  // Every row has a panel, so this ends.
  for (let left = count; left > 0; left -= shares.at(-1)?.length ?? left) {
    const row = rows[shares.length] ?? rows.at(-1) ?? [1];
    const sum = row.reduce((total, width) => total + width, 0);
    shares.push(row.slice(0, left).map((width) => width / sum));
  }
  return shares;
}

/** With a caption or an id of its own it is one figure, whose panels are lettered. Otherwise each has its own number. */
export function panelsOf(node: Element, content: TreeNode[], text: TreeNode[], outer: NodeScope): Block[] {
  const typed = typedRows(content);
  const asked = askedRows(node, typed.flat().length, outer);
  // Without a layout, the widths of the images in a row are the widths of their panels.
  const sized = typed.map((row) => !asked && row.length > 1 && row.every((panel) => percentOf(panel) > 0));
  const rows = asked ?? typed.map((row, index) => row.map((panel) => (sized[index] ? percentOf(panel) : 1)));
  for (const panel of typed.filter((_, index) => sized[index]).flat()) panel.attributes.width = '100%';

  const kind = /^tbl[:-]/.test(node.attributes.id ?? '') ? 'table' : 'figure';
  const isOne = !text.every(isBlank) || /^(fig|tbl)[:-]/.test(node.attributes.id ?? '');
  const { caption, ...base }: ReturnType<typeof captioned> = isOne
    ? captioned(node, kind, text, outer)
    : blockBase(node, outer);
  const scope = {
    ...within(outer, base),
    nested: true,
    whole: isOne ? { label: caption?.label, panels: 0 } : undefined,
  };
  const blocks = typed.flat().map((panel): Block => {
    const own = blocksOf(
      [panel.tag === 'img' ? element('p', panel.line, [panel]) : panel],
      panel.line,
      scope,
    );
    return own.length === 1 && own[0] ? own[0] : { kind: 'division', at: base.at, blocks: own };
  });
  const panels = sharesOf(rows, blocks.length);
  return [{ kind: 'division', ...base, blocks, panels, ...(caption && { caption }) }];
}

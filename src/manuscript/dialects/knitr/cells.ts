// What a book shows of a code cell that is never run.
import type { Carried } from '../../markdown/state.js';
import { underCondition } from '../../tree/conditional.js';
import { diagramAttributes } from '../../tree/diagrams.js';
import { type Element, element, type TreeNode, textOf, wordSet } from '../../tree/element.js';
import { calloutElement, figureElement, imageElement, warnNotRun } from '../elements.js';
import type { Expander, TreeReader } from '../rules.js';
import {
  type CellOptions,
  isOff,
  optionText,
  optionTexts,
  rArguments,
  rConstant,
  rOptions,
  splitCell,
  yamlOptions,
} from './cell-options.js';
import { echoSetBy, withScripts } from './scripts.js';

export const CELL_HEADER = /^\s*\{([a-z][\w-]*)(?:[\s,](.*))?\}\s*$/is;

const THEOREMS = wordSet(
  'theorem lemma corollary proposition conjecture definition example exercise hypothesis proof remark solution',
);
/** Engines that print their text as code, and run nothing. */
const VERBATIM = wordSet('verbatim embed cat css js');

interface Cell {
  line: number;
  engine: string;
  options: CellOptions;
  code: string;
  codeLine: number;
  /** The id of its figure or table. */
  idOf(kind: 'fig' | 'tbl'): string | undefined;
}

/** Reads a book's cells in order, since one may set the options of those after it. */
export function cellReader(dialect: 'quarto' | 'bookdown'): Expander {
  let session: Pick<Carried, 'cellDefaults'> = {};
  let lastReader: TreeReader | undefined;
  return (node, reader) => {
    // bookdown runs a whole book in one session, and Quarto each file in its own.
    if (reader !== lastReader) session = dialect === 'bookdown' ? reader.carried : {};
    lastReader = reader;
    const [, engine = '', header = ''] = CELL_HEADER.exec(node.attributes.info ?? '') ?? [];
    const { options: own, code, skipped } = splitCell(textOf(node));
    const options = {
      ...yamlOptions(reader.options.cells),
      ...session.cellDefaults,
      ...rOptions(header),
      ...own,
    };
    const echo = !isOff(options, 'eval') && echoSetBy(withScripts(code, reader.options.scripts));
    if (echo) session.cellDefaults = { echo: rConstant(echo) };
    const label = optionText(options, 'label');
    const idOf = (kind: string) => {
      if (dialect === 'quarto') return label?.startsWith(`${kind}-`) ? label : undefined;
      return label && optionText(options, `${kind}-cap`) ? `${kind}:${label}` : undefined;
    };
    const { line } = node;
    const nodes = cellNodes(
      { line, engine: engine.toLowerCase(), options, code, codeLine: line + 1 + skipped, idOf },
      reader,
    );
    const names = (option: string) => optionTexts(options, option).join(' ') || undefined;
    return underCondition(
      { only: names('only'), except: names('except'), class: names('classes') },
      nodes,
      line,
    );
  };
}

function cellNodes(cell: Cell, reader: TreeReader): TreeNode[] {
  const { line, engine, options, code, codeLine } = cell;
  if (isOff(options, 'include')) return [];
  const prose = proseCell(cell, reader);
  if (prose) return isOff(options, 'eval') ? [] : prose;
  const diagram = diagramAttributes(engine, code, optionText(options, 'file'));
  const isShown = diagram ? optionText(options, 'echo') === 'true' : !isOff(options, 'echo');
  const listing = element('pre', codeLine, [code], {
    language: optionText(options, 'lang') ?? engine,
    id: optionText(options, 'lst-label'),
    caption: optionText(options, 'lst-cap'),
    filename: optionText(options, 'filename'),
  });
  const shown = isShown && code.trim() ? [listing] : [];
  if (isOff(options, 'eval') || isOff(options, 'output') || VERBATIM.has(engine)) return shown;
  if (diagram) return [...shown, ...figures([diagram], cell, reader)];
  const pictures = picturesShownBy(code);
  if (pictures) return [...shown, ...figures(pictures, cell, reader)];
  warnNotRun(reader, line);
  return [...shown, ...missingOutput(cell, reader)];
}

/** knitr's and bookdown's engines whose content is Markdown. */
function proseCell(
  { line, engine, options, code, codeLine }: Cell,
  reader: TreeReader,
): TreeNode[] | undefined {
  if (engine === 'comment') return [];
  if (engine === 'asis') return isOff(options, 'echo') ? [] : reader.blocks(code, codeLine);
  if (THEOREMS.has(engine)) {
    const attributes = { class: engine, id: optionText(options, 'label'), name: optionText(options, 'name') };
    return [element('div', line, reader.blocks(code, codeLine), { ...attributes, fence: ':::' })];
  }
  if (engine !== 'block' && engine !== 'block2') return undefined;
  const tone = optionText(options, 'type')?.replace(/^rmd/, '') ?? 'note';
  return [calloutElement(tone, [], reader.blocks(code, codeLine), line)];
}

const PICTURE_CALL =
  /\s*(?:(?:knitr::)?include_graphics|(?:IPython\.)?(?:display\.)?(?:Image|SVG))\(((?:[^()]|\([^()]*\))*)\)\s*;?/gy;

/** The files that a cell shows, if showing them is all that it does. */
function picturesShownBy(code: string): Element['attributes'][] | undefined {
  const statements = code.replace(/^[ \t]*(#|library\(knitr\)|from IPython\S* import ).*/gm, '').trim();
  const calls = [...statements.matchAll(PICTURE_CALL)];
  if (calls.length === 0 || calls.map(([call]) => call).join('') !== statements) return undefined;
  const names = calls.map(([, inside = '']) =>
    rConstant(rArguments(inside)[0]?.replace(/^(path|filename|url) *= */, '') ?? ''),
  );
  return names.every((some) => some !== undefined) ? names.flat().map((src) => ({ src })) : undefined;
}

function figures(sources: Element['attributes'][], cell: Cell, reader: TreeReader): TreeNode[] {
  const { line, options } = cell;
  const width = optionText(options, 'out-width')?.replace(/^\\(text|line)width$/, '100%');
  const descriptions = optionTexts(options, 'fig-alt');
  const images = sources.map((source, index) =>
    imageElement(line, { ...source, width, alt: descriptions[index] ?? descriptions[0] }),
  );
  const id = cell.idOf('fig');
  const captions = optionTexts(options, 'fig-cap').map((text) =>
    reader.inlines(text.replace(`\\label{${id}}`, ''), line),
  );
  if (captions.length < 2) return [figureElement(images, captions[0] ?? [], line, id)];
  return images.map((image, index) =>
    figureElement([image], captions[index] ?? [], line, id && `${id}-${index + 1}`),
  );
}

/** A figure or table that the cell would have made keeps its caption and number, so that references to it hold. */
function missingOutput(cell: Cell, reader: TreeReader): TreeNode[] {
  const { line, options, code } = cell;
  const label = optionText(options, 'label');
  if (cell.idOf('fig') || optionText(options, 'fig-cap')) {
    const count = Math.max(1, optionTexts(options, 'fig-cap').length);
    const missing = Array.from({ length: count }, () => ({
      '#missing': `The output of ${label ?? 'a cell'}`,
    }));
    return figures(missing, cell, reader);
  }
  const kableCaption = /\bcaption *= *("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')/.exec(code)?.[1];
  const caption = optionText(options, 'tbl-cap') ?? rConstant(kableCaption ?? '')?.[0];
  const id = cell.idOf('tbl') ?? (label && kableCaption && `tab:${label}`);
  if (!id) return [];
  const row = element('tr', line, [element('td', line, ['…'])]);
  const title = element('caption', line, reader.inlines(caption ?? '', line));
  return [element('table', line, [title, element('tbody', line, [row])], { id })];
}

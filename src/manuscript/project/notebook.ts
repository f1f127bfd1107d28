// A Jupyter notebook as Markdown: its text, its code, and the outputs that are stored with it.
import { stripVTControlCharacters } from 'node:util';
import { diagnostic, type Report, type Source } from '../../diagnostics/diagnostic.js';
import { type CellOptions, isOff, optionText, splitCell } from '../dialects/knitr/cell-options.js';
import { lineAt } from './decode.js';
import { joinLines, type Line, type MappedText } from './mapped-text.js';
import { asGroup, asList, asText, valueAt } from './tools/tool-project.js';

const PICTURES = ['image/svg+xml', 'image/png', 'image/jpeg', 'image/gif'];

/** A notebook keeps a text as one string or as a list of its lines. */
function textOf(value: unknown): string {
  return asList(value)
    .map((piece) => asText(piece, ''))
    .join('')
    .replace(/\r\n?/g, '\n');
}

/** When there is nothing, it has reported why. */
export function notebookText(json: string, file: string, report: Report): MappedText | undefined {
  const notebook = parseNotebook(json, file, report);
  if (!notebook) return undefined;
  const language = asText(
    valueAt(notebook, 'metadata', 'language_info', 'name') ??
      valueAt(notebook, 'metadata', 'kernelspec', 'language'),
    'python',
  ).toLowerCase();
  // Jupyter saves each line of a cell on a line of its own, right under this key.
  const starts = json.split('\n').flatMap((text, index) => (/^ {1,6}"source":/.test(text) ? index + 1 : []));
  const lines = asList(notebook.cells).flatMap((value, index): Line[] => {
    const cell = asGroup(value);
    const start = starts[index];
    const place = (line: number) => ({
      file,
      line: start ? start + (Array.isArray(cell.source) ? line + 1 : 0) : 1,
    });
    const own = cellLines(cell, language, place, report);
    return own.length > 0 ? [...own, { text: '', at: place(0) }] : [];
  });
  return joinLines(lines, { file, line: 1 });
}

function parseNotebook(json: string, file: string, report: Report): Record<string, unknown> | undefined {
  const hint = 'Open it in Jupyter, and save it again.';
  try {
    const notebook = asGroup(JSON.parse(json));
    if (Array.isArray(notebook.cells)) return notebook;
    report(
      diagnostic('bad-syntax', `${file} is not a notebook of format 4: it has no cells.`, { file }, hint),
    );
  } catch (error) {
    const position = /position (\d+)/.exec((error as Error).message)?.[1];
    const at = { file, line: position ? lineAt(json, Number(position)) : undefined };
    report(diagnostic('bad-syntax', `${file} is not well-formed JSON.`, at, hint));
  }
  return undefined;
}

function cellLines(
  cell: Record<string, unknown>,
  language: string,
  place: (line: number) => Source,
  report: Report,
): Line[] {
  const source = textOf(cell.source);
  const tags = asList(valueAt(cell, 'metadata', 'tags')).map((tag) => asText(tag, '').replaceAll('_', '-'));
  const placed = (text: string, first = 0) =>
    text.split('\n').map((one, line) => ({ text: one, at: place(first + line) }));
  if (tags.includes('remove-cell') || !source.trim()) return [];
  if (cell.cell_type === 'markdown') return placed(withAttachments(source, cell.attachments));
  // Quarto keeps the front matter in a raw cell.
  if (cell.cell_type !== 'code' && source.startsWith('---\n')) return placed(source);
  const at = place(0);
  const leftOut = (message: string, hint?: string) => report(diagnostic('left-out', message, at, hint));
  if (cell.cell_type !== 'code') {
    leftOut('A raw cell was left out.', 'Make it a Markdown cell to print it.');
    return [];
  }
  const { options, code, skipped } = splitCell(source);
  if (isOff(options, 'include')) return [];
  const lines =
    tags.includes('remove-input') || isOff(options, 'echo')
      ? []
      : placed(fenced(code, language), skipped - 1);
  if (tags.includes('remove-output') || isOff(options, 'output') || isOff(options, 'eval')) return lines;
  const outputs = joinedStreams(asList(cell.outputs).map(asGroup)).filter(
    ({ name }) => !tags.includes(`remove-${name}`) && !(name === 'stderr' && isOff(options, 'warning')),
  );
  if (outputs.length === 0 && cell.execution_count === null && !tags.includes('skip-execution'))
    leftOut(
      'This cell was saved without being run, so its output is missing.',
      'Run the notebook, and save it.',
    );
  const figure = figureOf(options, cell);
  for (const output of outputs) {
    const text = outputText(output, figure);
    if (text === undefined)
      leftOut('An interactive output was left out.', 'Have the cell store a picture of it.');
    else lines.push({ text: `\n${text}`, at });
  }
  return lines;
}

function withAttachments(source: string, attachments: unknown): string {
  return source.replace(/attachment:([^\s)"']+)/g, (whole, name: string) => {
    const data = valueAt(attachments, name) ?? valueAt(attachments, name.replaceAll('%20', ' '));
    return pictureUrl(asGroup(data)) ?? whole;
  });
}

function pictureUrl(data: Record<string, unknown>): string | undefined {
  const type = PICTURES.find((one) => one in data);
  if (!type) return undefined;
  const text = textOf(data[type]);
  const base64 = text.includes('<') ? Buffer.from(text).toString('base64') : text.replace(/[^\w+/=]/g, '');
  return `data:${type};base64,${base64}`;
}

function fenced(text: string, info: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${info.replace(/[^\w+#{}= .-]/g, '')}\n${text.replace(/\n+$/, '')}\n${fence}`;
}

/** A loop that prints may be stored as many outputs. */
function joinedStreams(outputs: Record<string, unknown>[]): Record<string, unknown>[] {
  const joined: Record<string, unknown>[] = [];
  for (const output of outputs) {
    const last = joined.at(-1);
    if (last?.output_type === 'stream' && last.name === output.name)
      last.text = textOf(last.text) + textOf(output.text);
    else joined.push(output);
  }
  return joined;
}

type Figure = Partial<Record<'caption' | 'alt' | 'id', string>>;

/** As Quarto's options or MyST-NB's metadata give them. */
function figureOf(options: CellOptions, cell: Record<string, unknown>): Figure {
  const settings = valueAt(cell, 'metadata', 'mystnb') ?? valueAt(cell, 'metadata', 'render');
  const read = (option: string, ...path: string[]) =>
    (optionText(options, option) ?? asText(valueAt(settings, ...path), '')).replace(/\s+/g, ' ').trim();
  return {
    caption: read('fig-cap', 'figure', 'caption'),
    alt: read('fig-alt', 'image', 'alt'),
    id: read('label', 'figure', 'name'),
  };
}

const WIDGET = 'application/vnd.jupyter.widget-view+json';

/** What stands before or after a table, as a plain paragraph. Beside a script, the words are those of its controls. */
function wordsAround(html: string): string {
  if (/<(script|svg|button|input)\b/.test(html)) return '';
  const words = html.replace(/<(style|title)\b.*?<\/\1>|<[^<>]*>/gs, ' ').trim();
  return words && `<p>${words}</p>`;
}

/** Nothing for an output that only a browser can show. The cell's first picture uses up `figure`. */
function outputText(output: Record<string, unknown>, figure: Figure): string | undefined {
  const printed = (text: string) => {
    const shown = stripVTControlCharacters(text).replace(/\0/g, '');
    return shown.trim() ? fenced(shown, '{.text .cell-output}') : '';
  };
  if (output.output_type === 'stream') return printed(textOf(output.text));
  if (output.output_type === 'error')
    return printed(`${asText(output.ename, '')}: ${asText(output.evalue, '')}`);
  const data = asGroup(output.data);
  const url = pictureUrl(data);
  if (url) {
    const { caption = '', alt, id } = figure;
    const attributes = [
      id && `#${id}`,
      caption && 'captioned=true',
      alt && `fig-alt="${alt.replaceAll('"', "'")}"`,
    ]
      .filter(Boolean)
      .join(' ');
    Object.assign(figure, { caption: '', id: '' });
    return `![${caption}](${url})${attributes && `{${attributes}}`}`;
  }
  if (data['text/markdown']) return textOf(data['text/markdown']);
  const html = textOf(data['text/html']);
  const table = /<table[\s\S]*<\/table>(\s*<p>[^<]*<\/p>)?/.exec(html)?.[0];
  if (table && !/<(script|svg|style)/.test(table))
    return fenced(html.split(table).map(wordsAround).join(table), '{=html}');
  const formula = /^\s*\$+(?:\\displaystyle)?([^$]+)\$+\s*$/.exec(textOf(data['text/latex']))?.[1];
  if (formula) return fenced(formula, 'math');
  const plain = textOf(data['text/plain']);
  const isWidget =
    Object.keys(data).some((type) => /^application\/(vnd|javascript)/.test(type)) ||
    /<(script|iframe)/.test(html);
  if (isWidget && (plain === '' || /^<.*>$|Widget|^interactive\(|^alt\./.test(plain) || WIDGET in data))
    return undefined;
  // Python prints an object's address where the object has only HTML to show.
  return html && /^(<.*>)?$/.test(plain) ? fenced(html, '{=html}') : printed(plain);
}

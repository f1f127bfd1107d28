import { type Document, isMap, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import type { Layer } from '../../config/stated.js';
import { diagnostic, type Report, type Source } from '../../diagnostics/diagnostic.js';
import { LIMITS, MEGABYTE } from './limits.js';
import { QUOTING_HINT, toLayer } from './yaml-values.js';

/** The failsafe schema keeps every scalar as it was typed. `toLayer` finds repeated keys, in linear time. */
export const YAML_OPTIONS = {
  schema: 'failsafe',
  customTags: ['null' as const],
  uniqueKeys: false,
  prettyErrors: false,
};

/** People close a file of metadata as they would front matter, which in YAML would start a second document. */
export const CLOSING_RULE = /\n---\s*$/;

/** What is usually wrong with a line that YAML cannot read. */
const USUAL_FAULTS: [RegExp, string][] = [
  [/^ *\t/, 'Indent with spaces.'],
  [/^ *\u00A0|:\u00A0/, 'The line has a no-break space where it needs an ordinary one.'],
  [/^```/, 'Take away the lines of backticks.'],
  [/^ *\/[/*]/, 'Take away the comment.'],
  [/^ *[\w-]+:[^\s/]/, 'Put a space after the colon.'],
  [/^ *[\w-]+ ?= /, 'Write a colon in place of the equals sign.'],
  [/: "[^"]*\\/, 'In "double quotes" a backslash is special. Use \'single quotes\'.'],
];

const CLOSERS: Partial<Record<string, string>> = { '"': '"', "'": "'", '[': ']', '{': '}' };

/**
 * Where the quotation mark or bracket stands that was still open on the line of an error. YAML reads on past the end
 * of its line, and so fails only later: at the next such mark, or at the end of the file.
 */
function unclosedMark(document: Document, text: string, errorAt: number): number | undefined {
  const errorLine = text.lastIndexOf('\n', errorAt - 1);
  let found: number | undefined;
  visit(document, {
    Node(_, node) {
      const [start = 0, end = 0] = node.range ?? [];
      const closer = CLOSERS[text.charAt(start)];
      if (!closer || start > errorAt || !(isScalar(node) || ('flow' in node && node.flow))) return;
      const source = text.slice(start, end).trimEnd();
      const runsOn = isScalar(node) && start < errorLine && end > errorLine;
      if (runsOn || source.length === 1 || !source.endsWith(closer)) found = start;
    },
  });
  return found;
}

/** Settings from YAML that starts at `start`. When there are none, it has reported the first reason. */
export function readYaml(
  text: string,
  start: Source,
  shared: boolean,
  report: Report,
  keysAsTyped = false,
): Layer | undefined {
  if (text.length > LIMITS.settingsBytes) {
    const message = `The YAML is longer than the limit of ${LIMITS.settingsBytes / MEGABYTE} MB.`;
    report(diagnostic('limit-exceeded', message, start));
    return undefined;
  }
  const lineCounter = new LineCounter();
  const end = text.trimEnd().length;
  const placeAt = (offset: number): Source => ({
    file: start.file,
    line: start.line + lineCounter.linePos(Math.min(offset, end)).line - 1,
  });
  function refuse(reason: string, offset: number, advice?: string): undefined {
    const at = placeAt(offset);
    const line = text.split('\n')[at.line - start.line] ?? '';
    const hint = advice ?? USUAL_FAULTS.find(([pattern]) => pattern.test(line))?.[1] ?? QUOTING_HINT;
    report(
      diagnostic(
        'bad-syntax',
        `The ${start.file.endsWith('.json') ? 'JSON' : 'YAML'} cannot be read. ${reason}.`,
        at,
        hint,
      ),
    );
  }

  if (text.startsWith('{\\rtf'))
    return refuse(
      'It was saved as rich text',
      0,
      'Save it as plain text. In TextEdit, choose Format > Make Plain Text.',
    );
  try {
    const document = parseDocument(text.replace(CLOSING_RULE, ''), { ...YAML_OPTIONS, lineCounter });
    const {
      errors: [error],
      contents,
    } = document;
    if (error?.code === 'MULTIPLE_DOCS') return refuse('It holds more than one document', error.pos[0]);
    const isEscape = error?.code === 'BAD_DQ_ESCAPE';
    const opening =
      error && !isEscape ? unclosedMark(document, text, Math.min(error.pos[0], end)) : undefined;
    if (opening !== undefined) {
      const mark = text.charAt(opening);
      const advice = `End the value with ${CLOSERS[mark]}. If the ${mark} is part of it, put the whole value in quotes.`;
      return refuse(`The ${mark} on this line is never closed`, opening, advice);
    }
    if (error) return refuse(error.message, error.pos[0]);
    if (contents && !isMap(contents) && contents.toJSON() !== null) {
      return refuse('It must be lines of the form "key: value"', contents.range[0]);
    }
    return toLayer(document, placeAt, shared, report, keysAsTyped);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    report(diagnostic('limit-exceeded', 'The YAML is nested too deeply.', start));
    return undefined;
  }
}

// The options of a code cell, as knitr and Quarto write them. They are read as text, and never evaluated.
import { parseDocument } from 'yaml';

/** By name, with hyphens for knitr's dots. An option that only R could work out is `COMPUTED`. */
export type CellOptions = Partial<Record<string, string[] | typeof COMPUTED>>;

const COMPUTED = Symbol('computed');

export const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const R_TOKEN = new RegExp(`${STRING}|[^"'(),[\\]{}]+|.`, 'gs');
const R_STRING = new RegExp(`^(?:${STRING})$`, 's');

/** The arguments of a call in R, cut at the commas that are outside strings and brackets, up to the call's end. */
export function rArguments(text: string): string[] {
  const found = [''];
  let depth = 0;
  for (const [token] of text.matchAll(R_TOKEN)) {
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth--;
    if (depth < 0) break;
    if (token === ',' && depth === 0) found.push('');
    else found[found.length - 1] += token;
  }
  return found.map((one) => one.trim()).filter(Boolean);
}

const DEEPEST_CALL = 5;

/** The value of a constant, a vector of them, or a path joined from them. Nothing for any other expression. */
export function rConstant(text: string, depth = 0): string[] | undefined {
  if (R_STRING.test(text))
    return [
      text
        .slice(1, -1)
        .replace(/\\(x60|.)/gs, (_, escaped) => (escaped === 'n' ? '\n' : escaped === 'x60' ? '`' : escaped)),
    ];
  if (/^(T|TRUE|F|FALSE)$/.test(text)) return [String(text.startsWith('T'))];
  if (/^(NULL|NA)$/.test(text)) return [];
  if (/^-?[\d.]+L?$/.test(text)) return [text.replace('L', '')];
  const [, name, inside = ''] = /^(c|rep|file\.path|paste0?|(?:here::)?here)\((.*)\)$/s.exec(text) ?? [];
  const parts =
    name && depth < DEEPEST_CALL ? rArguments(inside).map((one) => rConstant(one, depth + 1)) : [];
  if (parts.length === 0 || !parts.every((part) => part !== undefined)) return undefined;
  if (name === 'c') return parts.flat();
  if (name === 'rep')
    return Array.from({ length: Math.min(9, Number(parts[1])) }, () => parts[0] ?? []).flat();
  if (parts.some((part) => part.length !== 1)) return undefined;
  const joined = parts.flat().join(name === 'paste0' ? '' : name === 'paste' ? ' ' : '/');
  return [name?.endsWith('here') ? `/${joined}` : joined];
}

/** `label, echo = FALSE, fig.cap = "A map"`. */
export function rOptions(text: string): CellOptions {
  const options: CellOptions = {};
  for (const argument of rArguments(text)) {
    const [, name, value = ''] = /^([\w.-]+)\s*=\s*(.*)$/s.exec(argument) ?? [];
    if (name) options[name.replaceAll('.', '-')] = rConstant(value) ?? COMPUTED;
    else options.label ??= [argument.replace(/^["']|["']$/g, '')];
  }
  return options;
}

export function yamlOptions(values: unknown): CellOptions {
  const entries = Object.entries(typeof values === 'object' ? (values ?? {}) : {});
  return Object.fromEntries(
    entries.map(([name, value]) => {
      const texts = [value].flat().filter((one) => typeof one === 'string' && !/^(~|null)?$/i.test(one));
      const isComputed = texts.some((text) => text.startsWith('!expr '));
      return [name.replaceAll('.', '-'), isComputed ? COMPUTED : texts.map((text) => text.trim())];
    }),
  );
}

/** The value of YAML whose faults are its own tool's to report. Scalars stay as they were typed. */
export function looseYaml(text: string): unknown {
  try {
    return parseDocument(text, { schema: 'failsafe', uniqueKeys: false }).toJS();
  } catch {
    // The YAML is nested too deeply, or has too many aliases.
    return undefined;
  }
}

const OPTION_LINES = /^(?:(?:#|\/\/|--|%%) ?\|.*(?:\n|$))*/;

/** Parts a cell's code from the `#|` lines that open it. `skipped` counts the lines before the code. */
export function splitCell(content: string): { options: CellOptions; code: string; skipped: number } {
  const written = OPTION_LINES.exec(content)?.[0] ?? '';
  const text = written.replace(/^[^|\n]*\| ?/gm, '');
  const code = content.slice(written.length).replace(/^\n+/, '');
  const isYaml = /^\s*[\w.-]+:(\s|$)/.test(text);
  return {
    options: isYaml ? yamlOptions(looseYaml(text.replace(/: +(!expr .*)/g, ': "!expr "'))) : rOptions(text),
    code,
    skipped: content.slice(0, content.length - code.length).split('\n').length - 1,
  };
}

export function optionTexts(options: CellOptions, name: string): string[] {
  const value = options[name];
  return Array.isArray(value) ? value : [];
}

export function optionText(options: CellOptions, name: string): string | undefined {
  return optionTexts(options, name)[0];
}

export function isOff(options: CellOptions, name: string): boolean {
  return /^(false|no)$/i.test(optionText(options, name) ?? '');
}

// The macros that a tool gives its formulas: in a LaTeX preamble, in MathJax's settings, or in mdbook-katex's file.
import { join } from 'node:path';
import { definesSomething } from '../../../math/tex/defines.js';
import type { Macros } from '../../draft.js';
import type { BookFiles } from '../files.js';
import { LIMITS } from '../limits.js';
import { asGroup, asList, valueAt } from './tool-project.js';

/** Quarto's, pandoc's and R Markdown's names for what goes before a book's text. */
const INCLUDING = /^(?:(?:include-)?(?:in-header|before-body)|header-includes|extra[-_]javascript)$/;
const DEEPEST_SETTING = 4;

/** The macros of all that the settings include, for any format. MathJax's come last, as they need no package. */
export async function includedMacros(settings: unknown, folder: string, files: BookFiles): Promise<Macros[]> {
  const [preambles, scripts]: [Macros[], Macros[]] = [[], []];
  for (const { name, text } of inclusions(settings, 0)) {
    // A file that is missing holds nothing of the book's text, and a macro that is missing is reported where it is used.
    const found = name ? await files.quiet().optionalText(join(folder, name), LIMITS.settingsBytes) : text;
    const tex = mathJaxMacros(found ?? '');
    if (tex) scripts.push({ tex });
    else if (found && definesSomething(found)) preambles.push({ tex: found });
  }
  return [...preambles, ...scripts];
}

function inclusions(settings: unknown, depth: number): { name?: string; text?: string }[] {
  if (depth > DEEPEST_SETTING) return [];
  return Object.entries(asGroup(settings)).flatMap(([key, value]) => {
    if (!INCLUDING.test(key)) return inclusions(value, depth + 1);
    return asList(value).flatMap((item): { name?: string; text?: string }[] => {
      const text = key === 'header-includes' ? item : valueAt(item, 'text');
      if (typeof text === 'string') return [{ text }];
      const name = valueAt(item, 'file') ?? valueAt(item, 'path') ?? item;
      return typeof name === 'string' && !name.includes('//') ? [{ name }] : [];
    });
  });
}

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const GAP = String.raw`(?:[\s,]|//.*\n|/\*[^*]*\*/)*`;
/** `name: "body"`, or `name: ["body", count, "default"]`. KaTeX's names have their backslash. */
const ENTRY = new RegExp(
  String.raw`${GAP}["']?\\*([^\s"':,{}]+)["']?\s*:\s*(?:(${STRING})|\[\s*(${STRING})[\s,]*(?:\d[\s,]*)?(?:(${STRING})[\s,]*)?\])`,
  'gy',
);

const unquoted = (literal: string) => literal.slice(1, -1).replace(/\\(.)/g, '$1');

/** The script is never run: only the plain entries of its `macros` are read. */
function mathJaxMacros(script: string): string {
  const start = /\b[mM]acros["']?\s*[:=]\s*\{/.exec(script);
  const entries = start ? [...script.slice(start.index + start[0].length).matchAll(ENTRY)] : [];
  return entries
    .map(([, name = '', plain, listed = '', usual]) =>
      definition(name, unquoted(plain ?? listed), usual && unquoted(usual)),
    )
    .join('\n');
}

function definition(name: string, body: string, usual?: string): string {
  const count = Math.max(0, ...Array.from(body.matchAll(/(?<!\\)#([1-9])/g), ([, digit]) => Number(digit)));
  return `\\newcommand{\\${name}}[${count}]${usual === undefined ? '' : `[${usual}]`}{${body}}`;
}

/** Each line that starts with a backslash is `\name:body`. Lines keep their numbers, for what is reported. */
export function katexMacros(text: string): string {
  const lines = text.split('\n').map((line) => /^\\([^:\s]+)\s*:(.*)/.exec(line));
  return lines.map((match) => (match ? definition(match[1] ?? '', match[2] ?? '') : '')).join('\n');
}

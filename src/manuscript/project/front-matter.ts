import { canonical } from '../../config/keys.js';
import { SETTING_KEYS } from '../../config/schema.js';
import type { Layer } from '../../config/stated.js';
import { type Diagnostic, diagnostic, type Report } from '../../diagnostics/diagnostic.js';
import { lineAt } from './decode.js';
import { labelledTitleBlock, pandocTitleBlock } from './title-block.js';
import { readYaml } from './yaml.js';

interface FrontMatter {
  /** The text, with the lines of the front matter left empty. */
  body: string;
  layer?: Layer;
}

const OPENING = /^\s*?^---[ \t]*\n/my;
const OPENING_COMMENT = /^\s*<!--[\s\S]{0,5000}?-->/;
const OPENS_WITH_PROGRAM_KEY = /^\s*---[ \t]*\n[a-z_][\w.-]*:/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*$/m;
const KEY = /^["']?([\p{L}_][\p{L}\d_. -]{0,60})["']?:(?=\s)/gmu;
/** How programs name their keys, and people do not start sentences. */
const PROGRAM_KEY = /^[a-z_][\w.-]*$/;

const isOurs = (key: string) => SETTING_KEYS.includes(canonical(key));

/** Parts a file's YAML front matter, or its title block, from its text. */
export function splitFrontMatter(text: string, file: string, report: Report): FrontMatter {
  const comment = OPENING_COMMENT.exec(text)?.[0];
  if (!comment) return splitFromTop(text, file, report);
  // Under a comment, such as a licence, it counts only if it is sound and plainly a program's. Otherwise it is text.
  const rest = blanked(text, comment.length);
  if (!OPENS_WITH_PROGRAM_KEY.test(rest)) return { body: text };
  const faults: Diagnostic[] = [];
  const found = splitFromTop(rest, file, (fault) => void faults.push(fault));
  const keys = Object.keys(found.layer?.values ?? {});
  return faults.length === 0 && (keys.length > 1 || keys.some(isOurs)) ? found : { body: text };
}

function splitFromTop(text: string, file: string, report: Report): FrontMatter {
  OPENING.lastIndex = 0;
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return splitTitleBlock(text, file);
  const closing = CLOSING.exec(text.slice(start));
  const yaml = text.slice(start, closing ? start + closing.index : undefined);
  if (!isMetadata(yaml, closing !== null)) return { body: text };
  const at = { file, line: lineAt(text, start) };
  if (!closing) {
    const hint = 'Add a line of --- after its last setting.';
    report(diagnostic('bad-syntax', 'The front matter is never closed.', { file, line: at.line - 1 }, hint));
    return { body: text };
  }
  const body = blanked(text, start + yaml.length + closing[0].length);
  return { body, layer: readYaml(yaml, at, true, report) };
}

/** Tells front matter, sound or not, from prose that follows a rule. In doubt it is prose, which loses nothing. */
function isMetadata(yaml: string, closed: boolean): boolean {
  if (yaml === '') return closed;
  const firstLine = /^(?![ \t]*#)[ \t]*\S.*/m.exec(yaml)?.[0] ?? '';
  if (/^(title|author):/.test(firstLine)) return true;
  const keysOf = (lines: string) => [...`${lines}\n`.matchAll(KEY)].map(([, key = '']) => key);
  const [first] = keysOf(firstLine.trimStart());
  // A letter or a diary may well open with a rule, a blank line and "Date:".
  if (!closed || yaml.startsWith('\n'))
    return first !== undefined && isOurs(first) && PROGRAM_KEY.test(first);
  if (first === undefined) return keysOf(yaml).some((key) => key === 'title' || key === 'author');
  return PROGRAM_KEY.test(first) || [first, ...keysOf(yaml)].some(isOurs);
}

function splitTitleBlock(text: string, file: string): FrontMatter {
  const block = pandocTitleBlock(text) ?? labelledTitleBlock(text);
  if (!block) return { body: text };
  const layer = { values: block.values, placeOf: () => ({ file, line: 1 }), shared: true };
  return { body: blanked(text, block.length), layer };
}

function blanked(text: string, end: number): string {
  return '\n'.repeat(lineAt(text, end) - 1) + text.slice(end);
}

import { codeTracker } from './fenced-lines.js';
import type { Dialect } from './rules.js';

const MYST_DIRECTIVES = `note tip hint warning important caution attention danger seealso admonition figure image math
  code-block code-cell list-table table tab-set dropdown margin epigraph glossary include literalinclude prf:\\w+`;

/** Lines that no other kind of Markdown has a use for. `next` must match the next line that is not blank. */
const SIGNS: { dialect: Dialect; line: RegExp; next?: RegExp }[] = [
  { dialect: 'myst', line: new RegExp(`^(\`{3,}|:{3,})\\{(${MYST_DIRECTIVES.split(/\s+/).join('|')})\\}`) },
  { dialect: 'myst', line: /^\([\w:.-]+\)=$/, next: /^#+ / },
  { dialect: 'myst', line: /^[^`]*\{(ref|numref|eq|cite(:[pt])?|doc)\}`[^`]+`/ },
  { dialect: 'mkdocs', line: /^(!!!|\?\?\?\+?) [a-z][\w -]*(".*")?$/, next: /^( {4}|\t)/ },
  { dialect: 'mkdocs', line: /^=== ".+"$/, next: /^( {4}|\t)/ },
  { dialect: 'leanpub', line: /^\{(mainmatter|\/blurb|\/aside)\}$/ },
];

/** Every sign has one of these, so most files are passed over after one search. */
const ANY_SIGN = /^(?:(?:```+|:::+)\{|!!! |\?\?\?|=== "|\{[m/])|\)=$|\}`/m;

/** The dialect that a lone file plainly uses, and the first line, from 1, that shows it. */
export function guessDialect(text: string): { dialect: Dialect; line: number } | undefined {
  if (!ANY_SIGN.test(text)) return undefined;
  const lines = text.split('\n').map((line) => line.trimEnd());
  const isCode = codeTracker();
  for (const [index, line] of lines.entries()) {
    if (isCode(line) || /^( {4}|\t)/.test(line)) continue;
    const following = lines[index + 1] || lines[index + 2] || '';
    const sign = SIGNS.find((one) => one.line.test(line) && (one.next?.test(following) ?? true));
    if (sign) return { dialect: sign.dialect, line: index + 1 };
  }
  return undefined;
}

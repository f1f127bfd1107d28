// The words that a tool puts into the text before it is parsed: variables, and bookdown's text references.
import { canonical } from '../../config/keys.js';
import { didYouMean } from '../../config/suggest.js';
import { diagnostic, type Report, type Source } from '../../diagnostics/diagnostic.js';
import { codeTracker } from '../dialects/fenced-lines.js';
import { holdsMarkdown, labelsIn } from '../dialects/myst/directive.js';
import type { Dialect } from '../dialects/rules.js';
import { usesKnitr } from '../draft.js';
import type { Chapter } from './documents.js';
import { FILTER, filtered } from './jinja-filters.js';
import { LIMITS } from './limits.js';
import { joinLines, type MappedText, splitLines } from './mapped-text.js';
import { asGroup, asList, asText, valueAt } from './tools/tool-project.js';

/** A tool's variables, with canonical keys: Quarto's `var` and `meta`, MyST's substitutions, or MkDocs's `extra`. */
export type Variables = Record<string, unknown>;

/** Changes the chapters' texts in place. */
export function substitute(
  chapters: Chapter[],
  dialect: Dialect,
  variables: Variables | undefined,
  report: Report,
): void {
  const budget = { characters: LIMITS.textBytes };
  if (usesKnitr(dialect)) {
    for (const chapter of chapters) chapter.text = withConstantCells(chapter.text);
    withTextReferences(chapters, budget, report);
  }
  if (dialect === 'myst') {
    const labels = new Set(chapters.flatMap(({ text }) => labelsIn(text)));
    for (const chapter of chapters) chapter.options = { ...chapter.options, labels };
  }
  for (const chapter of chapters.filter(({ text }) => text.includes('{{'))) {
    const own = chapter.frontMatter?.values ?? {};
    if (dialect === 'quarto') {
      const values = { var: variables?.var, meta: { ...asGroup(variables?.meta), ...own } };
      Object.assign(
        chapter,
        withVariables(chapter, SHORTCODE, values, () => false, budget, report),
      );
      // Three braces, and two around a cell's language, are how Quarto's own syntax is shown.
      chapter.text = chapter.text.replace(/\{(\{\{<.*?>\}\})\}/g, '`$1`');
    } else if (dialect === 'markdown' && chapter.frontMatter) {
      Object.assign(
        chapter,
        withVariables(chapter, OWN_METADATA, { meta: own }, codeTracker(), budget, report),
      );
    } else if (dialect === 'myst') {
      const values = { ...variables, ...asGroup(own.substitutions ?? valueAt(own, 'myst', 'substitutions')) };
      if (Object.keys(values).length > 0)
        Object.assign(
          chapter,
          withVariables(chapter, TEMPLATE, values, codeTracker(holdsMarkdown), budget, report, MYST_NESTING),
        );
    } else if (dialect === 'mkdocs' && variables)
      Object.assign(
        chapter,
        withVariables(chapter, TEMPLATE, { ...variables, ...own }, codeTracker(), budget, report),
      );
  }
}

interface Budget {
  characters: number;
}

const SHORTCODE = /(?<!\{)\{\{< *((?:var|meta) +[\w.:-]+) *>\}\}/g;
/** In plain Markdown, only the file's own front matter. Code in a line is passed over. */
const OWN_METADATA = /`[^`]*`|\{\{< *(meta +[\w.:-]+) *>\}\}/g;
/** The first choice passes over code in a line. */
const TEMPLATE = new RegExp(String.raw`\x60[^\x60]*\x60|\{\{ *([\w.-]+(?:${FILTER.source})*) *\}\}`, 'g');

/** In MyST a value may use others, so many levels down. That ends one which uses itself. */
const MYST_NESTING = 4;

function withVariables(
  source: MappedText,
  pattern: RegExp,
  values: Variables,
  isCode: (line: string) => boolean,
  budget: Budget,
  report: Report,
  nesting = 0,
): MappedText {
  const expand = (text: string, at: Source, depth: number): string =>
    text.replace(pattern, (whole, expression: string | undefined) => {
      if (!expression || budget.characters < 0) return whole;
      const name = expression.replace(/ *\|.*/, '');
      const path = name.split(/ +|\./).map(canonical);
      const value = textOfValue(valueAt(values, ...path));
      if (value === undefined) {
        const known = Object.keys(asGroup(valueAt(values, ...path.slice(0, -1))));
        const message = `Nothing is defined for ${whole}, so it is printed as code.`;
        report(diagnostic('unknown-reference', message, at, didYouMean(path.at(-1) ?? '', known)));
        return `\`${whole}\``;
      }
      const words = filtered(value.trimEnd(), expression.slice(name.length));
      if (words === undefined) return whole;
      const spent = spend(words, budget, report);
      return depth < nesting ? expand(spent, at, depth + 1) : spent;
    });
  const lines = splitLines(source).map(({ text, at }) => ({
    text: isCode(text) ? text : expand(text, at, 0),
    at,
  }));
  return joinLines(lines, source.origin(lines.length - 1));
}

/** A list of authors is their names. */
function textOfValue(value: unknown): string | undefined {
  const texts = asList(value).map((one) => asText(one, asText(valueAt(one, 'name'), '')));
  return texts.length > 0 && texts.every(Boolean) ? texts.join(', ') : undefined;
}

/** Many uses of one long value could make a text of any size. */
function spend(text: string, budget: Budget, report: Report): string {
  const had = budget.characters;
  budget.characters -= text.length;
  if (had >= 0 && budget.characters < 0)
    report(diagnostic('limit-exceeded', 'Variables make the book longer than the limit for its text.'));
  return budget.characters < 0 ? '' : text;
}

const R_STRING = String.raw`(?:'([^'\\]*)'|"([^"\\]*)")`;
const CONSTANT_CELL = new RegExp(
  String.raw`\`r (?:if *\((!?)(?:knitr::+)?is_(html|latex)_output\(\)\) *)?${R_STRING} *\``,
  'g',
);

/** Inline R that is only a string, as in `r if (is_html_output()) '# References {-}'`. Books are read as for HTML. */
function withConstantCells(text: string): string {
  return text.replace(CONSTANT_CELL, (whole, not, format, single, double) => {
    const isShown = !format || (format === 'html') === !not;
    return isShown ? (single ?? double) : whole.replace(/[^\n]/g, '');
  });
}

const TEXT_REFERENCE = /\(ref:[\p{L}\d/_-]+\)/gu;
const DEFINITION = /^(\(ref:[\p{L}\d/_-]+\)) +(\S.*)/u;

/** `(ref:name) Some text` is a paragraph that defines what `(ref:name)` stands for, anywhere in the book. */
function withTextReferences(chapters: Chapter[], budget: Budget, report: Report): void {
  const using = chapters.filter(({ text }) => text.includes('(ref:'));
  const texts = new Map<string, string>();
  for (const chapter of using) {
    const isCode = codeTracker();
    const lines = chapter.text.split('\n').map((line, index, all) => {
      const [, name, text = ''] = (!isCode(line) && !all[index - 1]?.trim() && DEFINITION.exec(line)) || [];
      if (name && !texts.has(name)) texts.set(name, text.trim());
      return name ? '' : line;
    });
    chapter.text = lines.join('\n');
  }
  for (const chapter of using) {
    const isCode = codeTracker();
    const lines = chapter.text.split('\n').map((line) => {
      // In a cell's options, or the caption of its table, it stands in a string of R's.
      const isOption = /^\s*(```|#\|)|\bcaption *= *["']\(ref:/.test(line);
      if (isCode(line) && (!isOption || line.includes('```'))) return line;
      return line.replace(TEXT_REFERENCE, (name, offset) => {
        const text = line[offset - 1] === '`' ? undefined : texts.get(name);
        if (text === undefined) return name;
        return spend(
          isOption ? text.replace(/["'\\]/g, '\\$&').replaceAll('`', '\\x60') : text,
          budget,
          report,
        );
      });
    });
    chapter.text = lines.join('\n');
  }
}

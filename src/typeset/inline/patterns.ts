import { createRequire } from 'node:module';

/** A node of the `hyphen` package's trie of patterns: its children, an index into the levels, or both. */
export type Trie = { [letter: string]: Trie | number | [Trie, number] };

export type Patterns = [levels: number[][], trie: Trie, exceptions?: Record<string, number[]>];

/** The fewest letters that may stay before a hyphen, and that may follow it. */
export type Minimums = [before: number, after: number];

/** Languages whose file has the language's own name. */
const NAMED_ALIKE =
  `af as be bg bn ca cop cs cu cy da es et eu fi fr fur ga gl grc gu hi hr hsb hu hy ia id is it ka
  kmr kn la lt lv mk ml mr nb nl nn no oc or pa pi pl pms pt rm ro ru sa sk sl sq sv ta te tk tr uk`.split(
    /\s+/,
  );

/** The first match wins. */
const OTHER_FILES: [RegExp, string][] = [
  [/^en-(.+-)?(gb|au|nz|ie|in|za)\b/, 'en-gb'],
  [/^en\b/, 'en-us'],
  [/^de-ch-1901\b/, 'de-ch-1901'],
  [/^de-(.+-)?1901\b/, 'de-1901'],
  [/^de\b/, 'de-1996'],
  [/^el-(.+-)?polyton\b/, 'el-polyton'],
  [/^el\b/, 'el-monoton'],
  [/^fi-(.+-)?x-school\b/, 'fi-x-school'],
  [/^la-(.+-)?x-classic\b/, 'la-x-classic'],
  [/^la-(.+-)?x-liturgic\b/, 'la-x-liturgic'],
  [/^mn-(.+-)?x-lmc\b/, 'mn-cyrl-x-lmc'],
  [/^mn\b/, 'mn-cyrl'],
  [/^(sh|bs)-cyrl\b/, 'sh-cyrl'],
  [/^(sh|bs|sr-latn)\b/, 'sh-latn'],
  [/^sr\b/, 'sr-cyrl'],
  [/^ku\b/, 'kmr'],
  [/^(am|ti|gez|mul-ethi)\b/, 'mul-ethi'],
  [/^zh-latn\b/, 'zh-latn-pinyin'],
];

/** Where printers carry over no fewer than three letters. Elsewhere two will do. */
const THREE_AFTER = /^(en|fr|af|cs|sk|cy|ga|et|pt)\b/;

/** Languages that are written without hyphenation, so that none is missed. */
const NEVER_HYPHENATED = /^(zh|yue|ja|ko|th|lo|km|my|bo|dz|vi|ar|fa|ur|ps|sd|ckb|he|yi|dv|und|zxx|mul)\b/i;

export function patternFile(tag: string): string | undefined {
  const lang = tag.toLowerCase();
  return (
    OTHER_FILES.find(([pattern]) => pattern.test(lang))?.[1] ??
    NAMED_ALIKE.find((name) => name === lang.split('-')[0])
  );
}

export function minimumsOf(file: string): Minimums {
  return [2, THREE_AFTER.test(file) ? 3 : 2];
}

export function needsPatterns(lang: string): boolean {
  return !NEVER_HYPHENATED.test(lang);
}

/** The files are large CommonJS modules, which `import` would scan for their exports before running them. */
export function loadPatterns(file: string): Patterns {
  return createRequire(import.meta.url)(`hyphen/patterns/${file}.js`);
}

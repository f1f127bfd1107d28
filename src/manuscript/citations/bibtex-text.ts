// Turns the TeX of a BibTeX field into CSL's rich text. The table of symbols is Citation.js's. Its parser is not used,
// since it forgets which words and names stood in braces.
import symbols from '@citation-js/plugin-bibtex/lib-mjs/input/unicode.json' with { type: 'json' };
import { capitalized } from '../text/characters.js';

/** What that table lacks. */
const MORE_SYMBOLS = `aa=å AA=Å S=§ P=¶ pounds=£ euro=€ dag=† ddag=‡ texttrademark=™ textampersand=& ell=ℓ infty=∞ le=≤ leq=≤
  ge=≥ geq=≥ ne=≠ neq=≠ pm=± times=× cdot=⋅ approx=≈ sim=∼ to=→ rightarrow=→ in=∈ partial=∂ nabla=∇ hbar=ℏ circ=∘ ast=∗`;

const ACCENTS = new Map<string, string>(Object.entries(symbols.diacritics));
const SYMBOLS = new Map<string, string | null>([
  ...Object.entries(symbols.mathCommands),
  ...Object.entries(symbols.commands),
  ...Object.entries({ LaTeX: 'LaTeX', TeX: 'TeX', BibTeX: 'BibTeX', ldots: '…', dots: '…', slash: '/' }),
  ...MORE_SYMBOLS.split(/\s+/).map((pair) => pair.split('=') as [string, string]),
  ...'log ln exp sin cos tan min max lim'.split(' ').map((name) => [name, ` ${name} `] as const),
  ...Object.entries({ ' ': ' ', '\\': ' ', ',': '\u202F', ';': ' ', '-': '', '/': '', '@': '', '!': '' }),
  ...'relax protect unskip xspace newblock left right'.split(' ').map((name) => [name, ''] as const),
]);

const SMALL_CAPS = ['<span style="font-variant:small-caps;">', '</span>'] as const;
const around = (names: string, marks: readonly [string, string]) =>
  names.split(' ').map((name) => [name, marks] as const);

/** Commands that take an argument, and those that hold to the end of their group. */
const WRAPPERS = new Map([
  ...around('emph textit textsl mkbibemph mkbibitalic mathit', ['<i>', '</i>']),
  ...around('textbf mkbibbold mathbf', ['<b>', '</b>']),
  ...around('textsc', SMALL_CAPS),
  ...around('textsuperscript', ['<sup>', '</sup>']),
  ...around('textsubscript', ['<sub>', '</sub>']),
  ...around('enquote mkbibquote', ['"', '"']),
  ...around('mkbibparens', ['(', ')']),
  ...around('texttt textrm textsf textup textnormal text mbox hbox ensuremath NoCaseChange', ['', '']),
  ...around('mathrm mathsf mathtt mathcal mathfrak operatorname', ['', '']),
]);
const SWITCHES = new Map([
  ...around('em it itshape sl slshape', ['<i>', '</i>']),
  ...around('bf bfseries', ['<b>', '</b>']),
  ...around('sc scshape', SMALL_CAPS),
  ...around('rm sf tt upshape normalfont cal', ['', '']),
]);

/** The first argument of these is not printed. */
const UNPRINTED = new Set('href noopsort vphantom hphantom phantom hspace vspace index'.split(' '));

const LIGATURES: Partial<Record<string, string>> = {
  '---': '—',
  '--': '–',
  '``': '"',
  "''": '"',
  '`': "'",
  '~': '\u00A0',
};

/** Stand around what braces protect, until the case of a title has been settled. */
const [KEEP, END_KEEP] = ['\uE010', '\uE011'];
const TOKEN = /\\(?:[a-zA-Z]+ *|.)|---?|``|''|./gsu;

const bracketed = (text: string) => (/[-+/ ]/.test(text) ? `(${text})` : text);

function marked(tex: string, unknown: Set<string>): string {
  const tokens = tex.match(TOKEN) ?? [];
  let at = 0;
  let inMath = false;

  function group(): string {
    let text = '';
    while (at < tokens.length && tokens[at] !== '}') text += next();
    return text;
  }

  function argument(): string {
    while (tokens[at] === ' ') at++;
    if (tokens[at] !== '{') return next();
    at++;
    const text = group();
    at++;
    return text;
  }

  function verbatim(): string {
    const start = at;
    argument();
    return tokens
      .slice(start + 1, at - 1)
      .join('')
      .replace(/\\(?=\W)/g, '');
  }

  function command(name: string): string {
    const [accent, wrapper, toggle] = [ACCENTS.get(name), WRAPPERS.get(name), SWITCHES.get(name)];
    if (accent) {
      const [base = '', ...rest] = argument().replace('ı', 'i').replace('ȷ', 'j');
      return (base + accent).normalize('NFC') + rest.join('');
    }
    if (wrapper) return wrapper[0] + argument() + wrapper[1];
    if (toggle) return toggle[0] + group() + toggle[1];
    if (name === 'url' || name === 'path') return KEEP + verbatim() + END_KEEP;
    if (name === 'sqrt') return `√${bracketed(argument())}`;
    if (name === 'frac') return `${bracketed(argument())}/${bracketed(argument())}`;
    if (name === 'mathbb')
      return argument().replace(/[CNPQRZ]/g, (one) => 'ℂℕℙℚℝℤ'.charAt('CNPQRZ'.indexOf(one)));
    if (UNPRINTED.has(name)) return argument() && '';
    const symbol = /^[&%$#_{}]$/.test(name) ? name : SYMBOLS.get(name);
    if (symbol === undefined) unknown.add(name);
    return symbol ?? (symbol === null ? '' : tokens[at] === '{' ? argument() : name);
  }

  function next(): string {
    const token = tokens[at++] ?? '';
    if (token === '{') {
      // Braces around an accented letter or a command do not protect it.
      const protects = !tokens[at]?.startsWith('\\');
      const text = group();
      at++;
      return protects && text ? KEEP + text + END_KEEP : text;
    }
    if (token === '$' || token === '\\(' || token === '\\)') {
      inMath = !inMath;
      return inMath ? KEEP : END_KEEP;
    }
    if (inMath && token === '^') return `<sup>${argument()}</sup>`;
    if (inMath && token === '_') return `<sub>${argument()}</sub>`;
    if (token.length > 1 && token.startsWith('\\')) {
      // A sign in a formula that has a space before it keeps the one after it.
      const isSpaced = inMath && tokens[at - 2] === ' ' && token.endsWith(' ');
      const text = command(token.slice(1).trim() || ' ');
      return isSpaced && /^\p{Sm}$/u.test(text) ? `${text} ` : text;
    }
    return LIGATURES[token] ?? token;
  }

  let text = '';
  for (; at < tokens.length; at++) text += group();
  return text.trim();
}

/** The names of commands that it does not know are added to `unknown`. */
export function texText(tex: string, unknown: Set<string>): string {
  return marked(tex, unknown).replace(/[\uE010\uE011]/g, '');
}

const TITLE_TOKEN = /<[^<>]+>|[\p{L}\p{M}\p{N}]+(?:['’]\p{Ll}+)?|./gsu;

/** BibTeX keeps English titles in title case, and CSL in sentence case. Words in braces keep their capitals. */
export function texTitle(tex: string, isEnglish: boolean, unknown: Set<string>): string {
  let title = '';
  let kept = '';
  let depth = 0;
  let opensSentence = true;
  for (const token of marked(tex, unknown).match(TITLE_TOKEN) ?? []) {
    const isWord = /^[\p{L}\p{N}]/u.test(token);
    if (token === KEEP) depth++;
    else if (token === END_KEEP) {
      if (--depth > 0) continue;
      title += /(?<![\p{L}</])\p{Ll}/u.test(kept) ? `<span class="nocase">${kept}</span>` : kept;
      [kept, depth] = ['', 0];
    } else if (depth > 0) kept += token;
    else if (isEnglish && title.endsWith(': ') && /^\p{Ll}[\p{Ll}'’]*$/u.test(token))
      title += capitalized(token);
    else
      title +=
        isEnglish && !opensSentence && /^\p{Lu}[\p{Ll}\p{M}'’]*$/u.test(token) ? token.toLowerCase() : token;
    if (isWord || /[:.?!]/.test(token)) opensSentence = !isWord;
  }
  return title + kept;
}

/** Splits where a sticky `separator` matches outside braces. */
export function splitOutsideBraces(tex: string, separator: RegExp): string[] {
  const parts: string[] = [];
  let [start, depth] = [0, 0];
  for (let at = 0; at < tex.length; at++) {
    separator.lastIndex = at;
    if (tex[at] === '\\') at++;
    else if (tex[at] === '{') depth++;
    else if (tex[at] === '}') depth--;
    else if (depth === 0 && separator.test(tex)) {
      parts.push(tex.slice(start, at));
      start = separator.lastIndex;
      at = start - 1;
    }
  }
  return [...parts, tex.slice(start)].map((part) => part.trim());
}

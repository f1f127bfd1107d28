// The last check on a file's text: markup that no rule read would be printed, so it is reported, whatever its dialect.
import type { Token } from 'markdown-it';
import { readsAsProse } from './text/prose.js';
import { type Element, element, isElement, type TreeNode, textOf, wordSet } from './tree/element.js';
import { BLOCK_TAGS, LEFT_OUT } from './tree/html-names.js';
import type { ParsedDocument } from './tree/parse.js';
import { quoted, type Warn } from './warn.js';

/** In the text that is searched, these stand for a code span, one that holds words, and anything else that is not prose. */
const [CODE, WORDY_CODE, OTHER] = ['\uE000', '\uE001', '\uE002'];
const ANY_CODE = `[${CODE}${WORDY_CODE}]`;

const ESCAPE = 'If it is meant as text, put a backslash before its first mark.';

/** What the text looks like, the patterns that show it, and what to do. */
const KINDS: [what: string, patterns: RegExp[], hint: string][] = [
  [
    "an editor's mark or comment",
    [
      /\{(?:\+\+|--|~~|==|>>)|(?:\+\+|--|~~|==|<<)\}|(?<![\d%])%%(?!\w\b)|<!--|(?<!\S)\{#\s/,
      /(?<![\w+|:])(?:\+\+\p{L}[^\n+]{0,300}\+\+|\|\|\p{L}[^\n|]{0,300}\|\||::\p{L}[^\n:]{0,300}::)(?!\w)/u,
    ],
    'Take it out, or put the comment between <!-- and -->.',
  ],
  [
    "another tool's directive",
    [
      /\{\{[<%#]? ?[\w./]|\{%-? ?\w|<%[=*-]? ?\w|<\$\w+(?::\w+)?>|\[\/[a-z]{1,12}\]/,
      new RegExp(String.raw`(?:\{[a-z][\w:-]{0,30}\}|(?<!\w):[a-z][\w:-]{0,30}:)${ANY_CODE}`),
      /^:[a-z][\w-]{1,30}:(?: .*)?\n:[a-z][\w-]{1,30}:(?= |$)/m,
      /^(?:(?:!!!|\?\?\?\+?) [a-z]|=== "|:::|\.\. [\w-]{1,30}::|\.\. _|\([\w:-]{1,60}\)=$|[ACDEIQTWX]> |#\+\w|--8<--|\/\/\/ \w)/m,
    ],
    'Codexis does not know this syntax. Write it in Markdown.',
  ],
  [
    'a link or an image',
    [
      /\]\((?:[^\s)]{0,300}[./#]|\)|[^)\n]{0,300}$)|\] \((?:\uE002\)|#)|!\[[^\]\n]{0,200}\]|^\[[^\]\n]{1,60}\]: +\S*[/.]\w/mu,
    ],
    'Write [text](address), with no space between the two, and <…> around an address that has spaces.',
  ],
  [
    'attributes',
    [/\{:? ?(?:[#.][a-z][\w:-]*[ }]|[a-z][\w-]{1,30}=["'\w])|^\{[a-z][\w-]{1,30}(?::[^\n]{1,200})?\}$/m],
    'Attributes follow a heading, a [span], an image or code, with no space after the bracket.',
  ],
  [
    'ruby',
    [/\{[\p{sc=Han}々]{1,20}\|[^{}\n]{1,60}\}|[|｜][^|｜《\n]{1,20}《[\p{scx=Hira}\p{scx=Kana}]{1,40}》/u],
    'Write <ruby>base<rt>reading</rt></ruby>.',
  ],
  [
    'a formula',
    [/\$\$(?!\$)(?<!\$\$\$)|\\(?:begin|end)\{|\$\\[a-z]{2}/],
    'Put $ or $$ close to both ends, with no blank line between.',
  ],
  [
    'metadata',
    [
      /^[a-z_][\w-]{0,30}:(?: .*)?\n *(?:[a-z_][\w-]{0,30}:|- )(?<!\n- )(?= |$)|^(?:title|author|tags|lang): |^\+\+\+\n/m,
      /(?:^|[[(])\p{L}[\p{L}\d _-]{0,30}:: /mu,
    ],
    'Metadata is read only at the top of a file, between two lines of ---.',
  ],
  [
    'a table',
    [/\| ?:?-{3,}:? ?\||^\|.{1,300}\|.{1,300}\|$/m],
    'Give it a line of dashes under its header, with as many cells, and a blank line above.',
  ],
  [
    'code',
    [new RegExp(String.raw`\x60{3}|\p{LC}${WORDY_CODE}\p{Ll}`, 'u')],
    'Close its backticks. An apostrophe is not a backtick.',
  ],
  [
    'emphasis',
    [
      /(?<![^\s\p{Quotation_Mark}(—])(?:\*\*|__|~~)[\p{L}\p{Quotation_Mark}]|\p{L}{3}\p{P}?(?<![*_])(?:\*\*|~~)(?![*~\p{L}\d])/u,
      /(?<!\S)\*\* \p{L}[^*\n]{0,200}\*\*|(?<![^\s\p{Quotation_Mark}])\*\p{Quotation_Mark}?\p{L}|(?<!\S)\*\p{L}[^*\n]{0,200} \*|(?<!\S)_\p{L}[^_\n]{0,200} _|(?<!\S)_\p{Lu}\p{Ll}*,? /u,
      /\p{Ll}[.!?]["”’]?_$/u,
    ],
    'Emphasis needs a mark close to each end, in one paragraph.',
  ],
];

/** Well-formed code, emphasis, a note's mark and a formula, which are left as typed only where Markdown is not read. */
const UNREAD_MARKDOWN = [
  /(?<![\w`])`[^`\s](?:[^`\n]{0,200}[^`\s])?`(?![\w`])|(?<![^\s(])_\p{L}(?:[^_\n]{0,200}[^_\s])?_(?![\p{L}\d_])/u,
  /(?<=[\p{L}.,;!?])\[\^[\p{L}\d][\p{L}\d_-]{0,30}\]|(?<![\w$])\$[^\s$]{1,40}(?:\^[\w{]|_\{)[^$\n]{0,80}\$/u,
];
const UNREAD_HINT = 'Markdown is not read in a block of HTML. Put a blank line after the tag that opens it.';

const SEARCHES = [
  ...KINDS.flatMap(([what, patterns, hint]) =>
    patterns.map((pattern) => ({ what, find: (text: string) => text.search(pattern), hint })),
  ),
  ...UNREAD_MARKDOWN.map((pattern) => ({
    what: 'Markdown',
    find: (text: string) => text.search(pattern),
    hint: UNREAD_HINT,
  })),
];

type Works = { has(key: string): boolean };

const CITATION_KEY = /(?<![^\s([-])@(\w(?:[\w:./-]{0,100}\w)?)/g;

/** A citation that was read is no longer text, so the key of a known work that is left was not. */
const citationSearch = (works: Works) => ({
  what: 'a citation',
  find: (text: string) =>
    [...text.matchAll(CITATION_KEY)].find(([, key = '']) => works.has(key))?.index ?? -1,
  hint: UNREAD_HINT,
});

/** Every pattern needs one of these, and most paragraphs of a novel have none. */
const MARK = /[*_~{}[\]$%|｜<>`\\+=#@\uE000\uE001]/;
const hasSign = (text: string) =>
  MARK.test(text) ||
  ['::', '!!!', '???', '///'].some((sign) => text.includes(sign)) ||
  (text.includes(':') && /^[a-z_][\w-]*:/m.test(text));

const NOT_PROSE = [
  '#literal',
  '#math',
  '#equation',
  '#command',
  '#citation',
  '#reference',
  '#wikilink',
  'img',
  'kbd',
  'tt',
  'samp',
];
const isBlock = ({ tag }: Element) => BLOCK_TAGS.has(tag) || /^(?:t[drh]|thead|tbody|tfoot|#note)$/.test(tag);

/** A node's prose. Blocks inside it are added to `blocks`. */
function proseOf(node: TreeNode, blocks: Element[]): string {
  if (!isElement(node)) return node;
  if (node.tag === 'br') return '\n';
  if (node.tag === 'code') return /^\p{L}{1,2} \S+ /u.test(textOf(node)) ? WORDY_CODE : CODE;
  if (NOT_PROSE.includes(node.tag) || node.tag === 'pre' || LEFT_OUT.has(node.tag)) return OTHER;
  if (!isBlock(node)) return node.children.map((child) => proseOf(child, blocks)).join('');
  blocks.push(node);
  return OTHER;
}

/** An asterisk after a word marks a typed note. From there on, so do two, and one that opens a paragraph starts a note. */
const NOTE_MARK = /[^\s*]\*(?!\*)/;
const NOTE_SIGNS = /^\*(?=[\p{L}\p{Quotation_Mark}])|(?<=[\p{L}.,;])\*\*/gu;

const MARKUP_CODES = wordSet(
  'dead-link unknown-reference undefined-note bad-math unknown-tag left-out unmatched-fence bad-attribute',
);

/** A `warn` that notes the lines whose markup it reports, so that no fault is reported twice. */
export function notingLines(report: Warn): { warn: Warn; warnedLines: Set<number> } {
  const warnedLines = new Set<number>();
  const warn: Warn = (code, message, line, hint) => {
    if (MARKUP_CODES.has(code)) warnedLines.add(line);
    report(code, message, line, hint);
  };
  return { warn, warnedLines };
}

const SHOWN = 30;

/** Warns once for each paragraph that still looks like markup, unless something in it has been warned of already. */
export function reportStrayMarkup({ nodes, notes, warn, warnedLines }: ParsedDocument, works?: Works): void {
  const searches = works ? [...SEARCHES, citationSearch(works)] : SEARCHES;
  const blocks: Element[] = [...notes.values()];
  let line = 0;
  for (const node of nodes) {
    if (isElement(node)) line = node.line;
    // HTML such as <small> leaves prose that is in no block.
    if (isElement(node) && isBlock(node)) proseOf(node, blocks);
    else blocks.push(element('p', line, [node]));
  }
  let hasNoteMarks = false;
  // The list grows as blocks are found inside others.
  for (const block of blocks) {
    let text = block.children.map((child) => proseOf(child, blocks)).join('');
    if (!hasSign(text) || !/[\p{L}$]/u.test(text)) continue;
    if (hasNoteMarks) text = text.replace(NOTE_SIGNS, OTHER);
    hasNoteMarks ||= NOTE_MARK.test(text);
    if (text.split('\n').some((_, offset) => warnedLines?.has(block.line + offset))) continue;
    for (const { what, find, hint } of searches) {
      const index = find(text);
      if (index < 0) continue;
      const line = block.line + text.slice(0, index).split('\n').length - 1;
      const shown = [...text.slice(index, index + SHOWN * 2)].slice(0, SHOWN).join('').replace(/\n.*/s, '');
      const message = `${quoted(shown.replace(/[\uE000-\uE002]/g, '…'))} looks like ${what}, but is printed as typed.`;
      warn('stray-markup', message, line, `${hint} ${ESCAPE}`);
      break;
    }
  }
}

/** Warns of sentences that an indent, a line of tildes or an unclosed fence turned into code. */
export function reportProseAsCode(tokens: Token[], warn: Warn): void {
  for (const { type, markup, info, content, map } of tokens) {
    if (!map || (type !== 'code_block' && type !== 'fence')) continue;
    const isUnclosed = type === 'fence' && content.split('\n').length === map[1] - map[0];
    const isMeant = type === 'fence' && !isUnclosed && (markup.startsWith('`') || info.trim() !== '');
    if (isMeant) continue;
    const passages = content.split(/\n\s*\n/);
    const prose = passages.filter(readsAsProse).length;
    const hasHeading = passages.slice(1, -1).some((passage) => /^#{1,3} \p{Lu}.*$/u.test(passage));
    if (isUnclosed ? prose === 0 && !hasHeading : prose === 0 || prose < passages.length / 4) continue;
    const hint = isUnclosed
      ? `The ${markup} on this line is never closed.`
      : type === 'fence'
        ? 'A line of ~~~ starts code. For a scene break, write * * *.'
        : 'Take away the indent, or start a quotation with ">". Put real code between lines of ```.';
    warn('prose-as-code', 'This text reads as prose, but is set as code.', map[0], hint);
  }
}

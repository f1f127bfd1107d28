// The theme's styles as CSS: which element each role is, and what a style means for the paragraphs inside it.

import type { ScriptDefaults } from '../../config/script-defaults.js';
import type { Role } from '../../config/theme/roles.js';
import { inEms, type Style, type Styles } from '../../config/theme/style.js';
import type { ReflowDesign } from '../context.js';
import {
  boxRules,
  type CssTarget,
  changesFrom,
  classSelector,
  cssString,
  drawingDeclarations,
  type ElementRules,
  em,
  removals,
  rule,
  rulesFor,
  sizeOf,
  styleRules,
  typeDeclarations,
  withDeclarations,
} from './declarations.js';
import { messageRules } from './message-rules.js';

/** Between spaced paragraphs, in ems. */
const PARAGRAPH_SPACE = 0.8;

/** The roles whose element takes its style as it is, the general before the special. */
const SELECTORS: Partial<Record<Role, string>> = {
  link: 'a',
  'inline-code': 'code',
  'half-title': '.half-title',
  'title-page': '.title-page',
  'book-subtitle': '.title-page .subtitle',
  series: '.title-page .series',
  publisher: '.title-page .imprint',
  copyright: 'section.copyright',
  inscription: 'section.inscription',
  'also-by': 'section.also-by',
  'praise-page': 'section.praise-page',
  'heading-2': 'h2',
  'heading-3': 'h3',
  'heading-4': 'h4',
  'heading-5': 'h5',
  'heading-6': 'h6',
  quotation: 'blockquote',
  verse: '.verse',
  statement: '.statement',
  letter: 'div.letter',
  'written-note': 'div.written-note',
  messages: 'div.messages',
  list: 'ul, ol',
  term: 'dt',
  definition: 'dd',
  figure: 'figure',
  caption: 'figcaption, caption',
  'caption-label': '.caption-label',
  'table-head': 'th',
  equation: '.equation',
  code: 'pre',
  contents: '.contents',
  'contents-entry': '.contents-list a',
  'contents-label': '.contents .heading-number',
  index: '.index-groups',
};

/** The same for the roles that are a paragraph. */
const PARAGRAPHS: Partial<Record<Role, string>> = {
  subhead: 'p.subhead',
  dateline: 'p.dateline',
  poem: 'p.stanza',
  'short-lines': 'p.short-lines',
  speech: 'p.speech, p.verse-speech',
  'stage-direction': 'p.stage-direction',
  entry: 'p.entry',
  attribution: 'p.attribution',
  address: 'p.address',
  signature: 'p.signature',
  'message-sender': 'p.message-sender',
  'message-note': 'p.message-note',
  'praise-source': 'p.praise-source',
};

/** A role whose element has the style of another already, with the selector that tells it apart. */
const SPECIAL_CASES: [role: Role, selector: string, base: Role][] = [
  ['dedication', 'section.dedication', 'inscription'],
  ['epigraph', 'blockquote.epigraph', 'quotation'],
  ['praise', 'blockquote.praise', 'quotation'],
  ['portrait', 'figure.portrait', 'figure'],
  ['song', '.verse.song', 'verse'],
  ['index-letter', 'h2.index-letter', 'heading-2'],
  ['contents-part', '.contents-part > a', 'contents-entry'],
  ['contents-chapter', '.contents-chapter > a', 'contents-entry'],
  ['contents-minor', '.contents-minor > a', 'contents-entry'],
  ['contents-heading', '.contents-heading > a', 'contents-entry'],
];

/** A paragraph's lines cannot each hang in CSS, so lines that the author broke do not. */
const BROKEN_LINES: Role[] = ['poem', 'short-lines'];

export function themeRules(design: ReflowDesign, script: ScriptDefaults, target: CssTarget): string {
  const { styles } = design;
  const roles = <Selector>(table: Partial<Record<Role, Selector>>) =>
    Object.entries(table) as [Role, Selector][];
  const named = (prefix: string) => (Object.keys(styles) as Role[]).filter((name) => name.startsWith(prefix));
  const notes = styles[design.notes === 'endnotes' ? 'endnote' : 'footnote'];
  const { align: tableAlign, ...table } = styles.table;
  const pageAlign = { align: styles['title-page'].align };
  return [
    rule('body > *', typeDeclarations({ ...styles.text, size: undefined, leading: undefined }, target)),
    paragraphRules(design, script),
    ...roles(SELECTORS).map(([role, selector]) => blockRules(selector, styles[role], target)),
    ...roles(PARAGRAPHS).map(([role, selector]) =>
      paragraphRole(
        selector,
        BROKEN_LINES.includes(role) ? { ...styles[role], hang: undefined } : styles[role],
        target,
      ),
    ),
    ...SPECIAL_CASES.map(([role, selector, base]) =>
      rulesFor(selector, changesFrom(styleRules(styles[base], target), styleRules(styles[role], target))),
    ),
    rule('.contents-number > a', typeDeclarations(styles['contents-number'], target)),
    blockRules('.title-page .authors', { ...pageAlign, ...styles['book-author'] }, target),
    blockRules('.footnote', { ...notes, paragraphs: undefined }, target),
    rule('table', { ...typeDeclarations(table, target), margin: tableAlign === 'center' ? '0 auto' : '0' }),
    rulesFor('.table-box', boxRules(table, target, 1)),
    calloutRules(styles, named('callout-'), target),
    ...named('code-').map((role) =>
      rule(
        `pre .${role.slice('code-'.length)}`,
        typeDeclarations({ ...styles[role], size: undefined }, target),
      ),
    ),
    speakerRules(styles, target),
    messageRules(styles, target),
    openerRules(styles, target),
    openerPictureRules(styles, target),
    sceneBreakRules(design, target),
    target.profile === 'kindle' ? '' : firstWordsRules(styles, target),
    ...named('.').map((name) => {
      const selector = classSelector(name.slice(1));
      // Twice, so that it outranks the role of the element that has it.
      const both = `${selector}, body ${selector}`;
      return (
        rule(both, removals(styles[name], target)) +
        rulesFor(both, styleRules(styles[name], target)) +
        (styles[name]?.italic ? rule(`${selector} em`, { 'font-style': 'normal' }) : '') +
        innerRules(`p${selector}, ${selector} p`, styles[name], target)
      );
    }),
  ].join('');
}

function paragraphRules({ paragraphs, styles }: ReflowDesign, { indentsFirst }: ScriptDefaults): string {
  if (paragraphs === 'spaced') return rule('p', { margin: `0 0 ${em(PARAGRAPH_SPACE)}`, 'text-indent': '0' });
  const indented = indentsFirst ? 'p + p, h1 + p:not([class]), h2 + p, h3 + p' : 'p + p';
  return `p { margin: 0; text-indent: 0; }
p.indented, ${indented} { text-indent: ${em(inEms(styles.text.indent))}; }
${indentsFirst ? '' : 'p.unindented { text-indent: 0; }\n'}.drama > p { margin-bottom: ${em(PARAGRAPH_SPACE)}; text-indent: 0; }
`;
}

function blockRules(selector: string, style: Style, target: CssTarget): string {
  const inside = selector.replace(/(?=,)|$/g, ' p');
  return rulesFor(selector, styleRules(style, target)) + innerRules(inside, style, target);
}

function paragraphRole(selector: string, style: Style, target: CssTarget): string {
  const own = withDeclarations({ 'text-indent': '0' }, styleRules(style, target));
  return (
    rulesFor(selector, own) +
    innerRules(selector, { ...style, paragraphs: undefined, align: undefined }, target)
  );
}

/** How a style tells its paragraphs apart. A centred paragraph has no indent. */
function innerRules(paragraphs: string, style: Style, { sides }: CssTarget): string {
  const { hang, indent, align } = style;
  const spaced = style.paragraphs === 'spaced';
  const flat = spaced || align === 'center' || align === 'end';
  return rule(paragraphs, {
    'margin-bottom': style.paragraphs && em(spaced ? PARAGRAPH_SPACE : 0),
    [`padding-${sides.start}`]: hang && em(inEms(hang)),
    'text-indent': hang ? em(-inEms(hang)) : flat ? '0' : indent && em(inEms(indent)),
  });
}

/** A callout's title has the colour of its bar, unless it has its own. */
function calloutRules(styles: Styles, roles: Role[], target: CssTarget): string {
  const title = styles['callout-title'];
  const general = styleRules(styles.callout, target);
  const tones = roles
    .filter((role) => role !== 'callout-title')
    .map((role) => {
      const { bar } = styles[role];
      const color = !title.color && bar && bar.color && target.color(bar.color);
      const own = changesFrom(general, styleRules(styles[role], target));
      return rulesFor(`.${role}`, own) + rule(`.${role} > .callout-title`, { color });
    });
  return rulesFor('.callout', general) + paragraphRole('p.callout-title', title, target) + tones.join('');
}

/** A speaker's name is the first line of the speech, and stands outside its inset. */
function speakerRules({ speaker, speech }: Styles, target: CssTarget): string {
  const outdent = (inEms(speaker.insetStart) - inEms(speech.insetStart)) / sizeOf(speaker);
  const place = { [`margin-${target.sides.start}`]: em(outdent) };
  if (target.profile === 'kindle')
    return rule('.speaker', { ...typeDeclarations(speaker, target), ...place });
  const own = withDeclarations({ display: 'block' }, styleRules(speaker, target));
  return `${rulesFor('.speaker', own)}${rule('.speaker', place)}.speaker + br { display: none; }\n`;
}

/** The heading is the title and the opener at once. A label inside it first undoes the title's type. */
function openerRules(styles: Styles, target: CssTarget): string {
  const typeOnly = (style: Style, around?: number): ElementRules =>
    withDeclarations(typeDeclarations(style, target, around), boxRules({}, target));
  const heading = (opener: Style, title: Style) =>
    withDeclarations(
      typeDeclarations({ bold: false, ...opener, ...title }, target),
      boxRules({ spaceAbove: { value: 0, unit: 'em' }, ...opener }, target, sizeOf(title)),
    );
  const inside = (opener: Style, title: Style, own: Style) => {
    const type = changesFrom(
      typeOnly({ ...title, size: undefined }),
      typeOnly({ ...opener, ...own }, sizeOf(title)),
    );
    return withDeclarations(type[''], boxRules({ align: opener.align, ...own }, target));
  };
  const titleBox = (opener: Style, title: Style) => boxRules({ align: opener.align, ...title }, target);

  const {
    'chapter-opener': opener,
    'chapter-title': title,
    'part-opener': part,
    'part-title': partTitle,
  } = styles;
  const chapter = heading(opener, title);
  const lesser = (role: 'matter-title' | 'minor-title') =>
    rulesFor(`h1.${role}`, changesFrom(chapter, heading(opener, styles[role]))) +
    rulesFor(
      `.${role} > .opener-title`,
      changesFrom(titleBox(opener, title), titleBox(opener, styles[role])),
    );
  const parts = [
    [
      '.opener-label',
      inside(opener, title, styles['chapter-label']),
      inside(part, partTitle, styles['part-label']),
    ],
    [
      '.opener-number',
      inside(opener, title, styles['chapter-number']),
      inside(part, partTitle, styles['part-number']),
    ],
    ['.opener-title', titleBox(opener, title), titleBox(part, partTitle)],
  ] as const;
  // What closes an opener goes below its subtitle.
  const { spaceBelow, ruleBelow, ornamentBelow, align } = opener;
  const unclosed = { ...opener, spaceBelow: undefined, ruleBelow: undefined, ornamentBelow: undefined };
  const bookTitle: Style = { bold: false, align: styles['title-page'].align, ...styles['book-title'] };
  return [
    rulesFor('h1', chapter),
    lesser('matter-title'),
    lesser('minor-title'),
    rulesFor('section.part > h1', changesFrom(chapter, heading(part, partTitle))),
    ...parts.map(
      ([selector, own, ofPart]) =>
        rulesFor(selector, own) + rulesFor(`.part ${selector}`, changesFrom(own, ofPart)),
    ),
    rulesFor('h1.subtitled', changesFrom(chapter, heading(unclosed, title))),
    paragraphRole(
      'p.chapter-subtitle',
      { align, ...styles['chapter-subtitle'], spaceBelow, ruleBelow, ornamentBelow },
      target,
    ),
    rulesFor(
      'h1.page-title',
      changesFrom(chapter, styleRules({ bold: false, ...styles['page-title'] }, target)),
    ),
    rulesFor('.title-page h1', changesFrom(chapter, styleRules(bookTitle, target))),
  ].join('');
}

/**
 * A background is faint, so that the reader's text shows over it on a white page and on a black one. It is no wider
 * than the text, so it fades at its sides, where a hard edge would touch every line.
 */
function openerPictureRules(styles: Styles, target: CssTarget): string {
  const image = rule('.opener-image', {
    ...typeDeclarations({ align: styles['chapter-opener'].align }, target),
    margin: '1.5em 0 1em',
    'page-break-after': 'avoid',
  });
  return `${image}.opener-image + h1 { margin-top: 0; padding-top: 0; }
.opener-background { position: relative; z-index: -1; height: 22em; margin-bottom: -22em; overflow: hidden; opacity: 0.3;
  -webkit-mask-image: linear-gradient(black 60%, transparent), linear-gradient(to right, transparent, black 15%, black 85%, transparent);
  -webkit-mask-composite: source-in; mask-composite: intersect; }
.opener-background > * { width: 100%; height: auto; }
`;
}

/** A reader that draws no generated text shows a short rule, and a Kindle has the ornament in the markup. */
function sceneBreakRules(design: ReflowDesign, target: CssTarget): string {
  const { styles, sceneBreak, sceneBreakDrawing: drawing, sceneBreakBlank } = design;
  const own = rulesFor('.scene-break', styleRules(styles['scene-break'], target));
  if (target.profile === 'kindle') return own;
  if (sceneBreakBlank) return `${own}hr.scene-break { height: 0; border: 0; }\n`;
  const mark = drawing
    ? drawingDeclarations({ drawing, color: styles['scene-break'].color }, styles['scene-break'], target, 1)
    : { content: cssString(sceneBreak), 'word-spacing': '0.5em' };
  return `hr.scene-break { width: 20%; margin-left: 40%; margin-right: 40%; border: 0; border-top: 1px solid ${target.rule}; }
hr { color: inherit; }
${own}@supports (display: flex) {
  hr.scene-break { width: auto; height: auto; margin-left: 0; margin-right: 0; border: 0; overflow: visible; }
  ${rule('hr.scene-break::after', mark)}}
`;
}

function firstWordsRules(styles: Styles, target: CssTarget): string {
  const { lines = 3, ...capital } = styles['drop-cap'];
  const { start, end } = target.sides;
  const floating = {
    float: start,
    margin: '0.06em 0 -0.1em',
    [`margin-${end}`]: '0.08em',
    'line-height': '0.85',
  };
  return `${rule('p.first-words::first-line, p.drop-cap::first-line', typeDeclarations(styles['first-words'], target))}p.drop-cap { text-indent: 0; }
p.drop-cap + :not(p) { clear: both; }
${rule('p.drop-cap::first-letter', { ...typeDeclarations(capital, target), ...floating, 'font-size': em(lines * 1.1) })}@supports (initial-letter: 3) {
  p.drop-cap::first-letter { float: none; margin: 0; margin-${end}: 0.35em; font-size: 1em; initial-letter: ${lines}; }
}
`;
}

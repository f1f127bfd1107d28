import type {
  Direction,
  Id,
  Inline,
  InlineMath,
  Link,
  NoteReference,
  PageReference,
  Span,
  Target,
} from '../../book/nodes.js';
import { plainText } from '../../book/walk.js';
import type { Role } from '../../config/theme/roles.js';
import { styleOf } from '../../config/theme/style.js';
import type { Source } from '../../diagnostics/diagnostic.js';
import { addTag, type Tag } from '../tags.js';
import { END_ISOLATE, ISOLATES } from './bidi.js';
import { formulaObjects } from './formula.js';
import { labelOf } from './label.js';
import type { InlineContext } from './line.js';
import { folioObject, imageObject } from './objects.js';
import {
  append,
  appendText,
  emptyProse,
  type InlineObject,
  LINE_BREAK,
  OBJECT,
  type Prose,
  RUBY,
} from './prose.js';
import { RUBY_SCALE, rubyObject } from './ruby.js';
import {
  asCode,
  changed,
  decorated,
  type RunStyle,
  withFont,
  withRoleStyle,
  withStyle,
} from './run-style.js';

/** What a paragraph's inlines are collected for. */
interface Setting {
  context: InlineContext;
  direction: Direction;
  at: Source | undefined;
  /** The widest that a formula may be, and an image. */
  formulaWidth: number;
  imageWidth: number;
}

/** Text that the typesetter adds within a line, in the style of a role. */
export interface RoleSpan extends Span {
  styleRole?: Role;
}

/** Between a key's name and its frame, in ems. */
const KEY_PADDING = 0.3;

const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;
/** How many characters before a formula can decide its direction. */
const NEAR = 40;

/** Ruby may take this share of the measure, or in a narrow column this many ems. */
const WIDEST_RUBY = 0.7;
const SHORT_RUBY = 4;

/** Flattens nested inlines into one text with runs, adding their tags on the way. */
export function collect(inlines: readonly Inline[], look: RunStyle, setting: Setting): Prose {
  const prose = emptyProse();
  addAll(prose, inlines, look, setting);
  return prose;
}

function addAll(prose: Prose, inlines: readonly Inline[], look: RunStyle, setting: Setting): void {
  let list: Id[] | undefined;
  for (const inline of inlines) {
    if (inline.kind === 'page-reference' && (inline.next || inline.target === list?.at(-1))) {
      list ??= inlines
        .flatMap((one) => (one.kind === 'page-reference' && one.next) || [])
        .toSpliced(0, 0, inline.target);
      addPageReference(prose, inline, look, setting.context, list);
    } else add(prose, inline, look, setting);
  }
}

function add(prose: Prose, inline: Inline, look: RunStyle, setting: Setting): void {
  const { context, direction } = setting;
  const addObject = (object: InlineObject) => append(prose, OBJECT, look, plainText([inline]).length, object);
  switch (inline.kind) {
    case 'text':
      appendText(prose, inline.text, look);
      break;
    case 'line-break':
      append(prose, LINE_BREAK, look);
      break;
    case 'styled': {
      const styled = withRoleStyle(look, inline.style);
      const padding = { width: KEY_PADDING * styled.size, ascent: 0, descent: 0, items: [] };
      if (inline.style === 'keyboard') append(prose, OBJECT, styled, 0, padding);
      addAll(prose, inline.children, styled, setting);
      if (inline.style === 'keyboard') append(prose, OBJECT, styled, 0, padding);
      break;
    }
    case 'inline-code':
      // Code reads from left to right, punctuation and all.
      if (direction === 'rtl') append(prose, ISOLATES.ltr, look, 0);
      append(
        prose,
        inline.text,
        look.code ? look : withStyle(asCode(look), context.theme.styles['inline-code'], context.theme),
      );
      if (direction === 'rtl') append(prose, END_ISOLATE, look, 0);
      break;
    case 'span':
      if (inline.ruby) addRuby(prose, plainText(inline.children), inline.ruby, look, setting);
      else addSpan(prose, inline, look, setting);
      break;
    case 'link':
      addLink(prose, inline, look, setting);
      break;
    case 'image': {
      const tag = inline.decorative
        ? undefined
        : tagged(look, context, { role: 'Figure', alt: altOf(inline, context) }).tag;
      addObject(imageObject(inline, changed(look, { tag }), setting.imageWidth, context));
      break;
    }
    case 'inline-math':
      addFormula(prose, inline, look, setting);
      break;
    case 'note-reference':
      addNoteReference(prose, inline, look, context);
      break;
    case 'page-reference':
      addPageReference(prose, inline, look, context);
      break;
    case 'anchor':
      prose.marks.push({ at: prose.text.length, id: inline.id });
      break;
    default:
      inline satisfies never;
  }
}

function addFormula(prose: Prose, formula: InlineMath, look: RunStyle, setting: Setting): void {
  const { context, at, direction, formulaWidth } = setting;
  const own = tagged(look, context, { role: 'Formula', alt: formula.tex });
  const parts = formulaObjects(formula, own, formulaWidth, at, context);
  // Its parts run from left to right, whatever stands around them.
  const isolated = parts.length > 1 && (direction === 'rtl' || RIGHT_TO_LEFT.test(prose.text.slice(-NEAR)));
  if (isolated) append(prose, ISOLATES.ltr, look, 0);
  for (const [index, part] of parts.entries())
    append(prose, OBJECT, look, index === parts.length - 1 ? plainText([formula]).length : 0, part);
  if (isolated) append(prose, END_ISOLATE, look, 0);
}

function altOf(image: Extract<Inline, { kind: 'image' }>, context: InlineContext): string {
  return image.alt || image.title || context.images[image.asset]?.name || image.asset;
}

/** The same look under a new tag. Decoration stays untagged. */
function tagged(look: RunStyle, context: InlineContext, tag: Omit<Tag, 'parent'>): RunStyle {
  return look.tag === undefined
    ? look
    : changed(look, { tag: addTag(context.tags, { ...tag, parent: look.tag }) });
}

function linked(look: RunStyle, target: Target, text: string, context: InlineContext): RunStyle {
  if (!context.links || look.decoration?.link) return look;
  const inner = tagged(look, context, { role: 'Link' });
  return decorated(inner, { link: { target, text, tag: inner.tag } });
}

function addLink(prose: Prose, { target, title, children }: Link, look: RunStyle, setting: Setting): void {
  const { context } = setting;
  const text = plainText(children) || title || ('url' in target ? target.url : target.id);
  // An address has to be typed again, and old-style 0 and 1 look like letters.
  const isAddress = 'url' in target && /\d/.test(text) && target.url.includes(text.trim());
  const inner = linked(isAddress ? withFont(look, { numerals: 'lining' }) : look, target, text, context);
  const { theme } = context;
  // In text that has a colour of its own, a link keeps it.
  const marked = () =>
    changed(
      withStyle(inner, theme.styles.link, theme),
      look.color && look.color !== theme.color(theme.styles.text.color) ? { color: look.color } : {},
    );
  addAll(prose, children, context.links ? marked() : inner, setting);
}

function addSpan(prose: Prose, span: RoleSpan, outer: RunStyle, setting: Setting): void {
  const { lang, direction, children, styleRole, classes } = span;
  const { theme } = setting.context;
  const look = withStyle(outer, styleOf(theme.styles, styleRole, classes), theme);
  const foreign = lang !== undefined && lang !== look.font.lang;
  const inner = foreign ? withFont(tagged(look, setting.context, { role: 'Span', lang }), { lang }) : look;
  if (direction) append(prose, ISOLATES[direction], look, 0);
  addAll(prose, children, inner, direction ? { ...setting, direction } : setting);
  if (direction) append(prose, END_ISOLATE, look, 0);
}

/** Ruby is never broken, so one that would take most of a line follows its base in brackets. */
function addRuby(prose: Prose, base: string, reading: string, look: RunStyle, setting: Setting): void {
  const { context, direction, at } = setting;
  const size = look.size * RUBY_SCALE;
  const widest = Math.max(base.length * look.size, reading.length * size);
  if (widest > Math.max(setting.formulaWidth * WIDEST_RUBY, SHORT_RUBY * look.size)) {
    appendText(prose, base, look);
    append(prose, `(${reading})`, look, 0);
    return;
  }
  const ruby = tagged(look, context, { role: 'Ruby' });
  const part = (text: string, role: 'RB' | 'RT', changes: Partial<RunStyle>) =>
    labelOf(
      text,
      changed(tagged(ruby, context, { role }), { ...changes, decoration: undefined }),
      direction,
      at,
      context,
    );
  const object = rubyObject(
    { text: base, line: part(base, 'RB', {}) },
    { text: reading, line: part(reading, 'RT', { size }) },
    look.size,
  );
  append(prose, RUBY, look, base.length, object);
}

function addNoteReference(
  prose: Prose,
  reference: NoteReference,
  look: RunStyle,
  context: InlineContext,
): void {
  const { id, note, label } = reference;
  const mark = withRoleStyle(withFont(look, { italic: false, position: undefined }), 'superscript');
  const previous = prose.marks.at(-1);
  prose.joins.push(prose.text.length);
  // Notes 1 and 2 side by side must not read as note 12.
  if (previous?.note && prose.runs.at(-1)?.start === previous.at) append(prose, ',', mark, 0);
  prose.marks.push({ at: prose.text.length, id, note });
  append(prose, label, linked(tagged(mark, context, { role: 'Reference' }), { id: note }, label, context), 0);
}

function addPageReference(
  prose: Prose,
  reference: PageReference,
  look: RunStyle,
  context: InlineContext,
  list?: Id[],
): void {
  const { target, fallback } = reference;
  const inner = linked(look, { id: target }, fallback, context);
  append(prose, OBJECT, inner, fallback.length, folioObject(target, inner, context, list));
}

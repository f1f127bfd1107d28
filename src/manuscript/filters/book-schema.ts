// The shape of a Book, for one that the reader did not make. Fields that are not named here pass as they are.
// Kinds and other choices are tied to the Book's types, so one that is added there does not compile until it is here.
import * as z from 'zod/mini';
import type { Matter, SectionRole } from '../../book/book.js';
import type {
  Alignment,
  Block,
  CalloutTone,
  Direction,
  Extent,
  Inline,
  InlineStyle,
  Numbering,
  TokenRole,
} from '../../book/nodes.js';
import { withoutForbidden } from '../text/characters.js';

/** No character that XML forbids. */
const text = z
  .string()
  .check(z.refine((value) => withoutForbidden(value) === value, 'text without control characters'));
const id = z.string().check(z.regex(/^[a-z_][\w.-]*$/i, 'an id of letters, digits and hyphens'));
const count = z.int().check(z.gte(0));
const maybe = z.optional;
const flag = maybe(z.boolean());
const oneOf = <Choice extends string>(choices: Record<Choice, true>) => z.enum(Object.keys(choices));
const list = z.array;
const atLeastOne = <Item extends z.ZodMiniType>(item: Item) => list(item).check(z.minLength(1));

const at = z.looseObject({ file: z.string(), line: count });
const lang = z.string().check(z.regex(/^[a-z]{2,8}(-[a-z\d]{1,8})*$/i, 'a language tag'));
const direction = oneOf<Direction>({ ltr: true, rtl: true });
const alignment = oneOf<Alignment>({ start: true, center: true, end: true });
const attributes = { classes: maybe(list(text)), lang: maybe(lang), direction: maybe(direction) };
const extent = maybe(
  z.looseObject({
    value: z.number().check(z.gt(0)),
    unit: oneOf<Extent['unit']>({ '%': true, pt: true, em: true }),
  }),
);
const formula = { tex: text, mathml: text };

const node = <Kind extends string, Shape extends z.core.$ZodShape>(kind: Kind, shape: Shape) =>
  z.looseObject({ kind: z.literal(kind), ...shape });

const inlines: z.ZodMiniType = z.lazy(() => list(inline));
const image = node('image', {
  at,
  asset: z.string(),
  alt: text,
  decorative: flag,
  title: maybe(text),
  width: extent,
  height: extent,
});
const inline = z.discriminatedUnion('kind', [
  node('text', { text }),
  node('line-break', {}),
  node('styled', {
    style: oneOf<InlineStyle>({
      emphasis: true,
      strong: true,
      strike: true,
      underline: true,
      superscript: true,
      subscript: true,
      'small-caps': true,
      highlight: true,
      keyboard: true,
    }),
    children: inlines,
  }),
  node('inline-code', { text }),
  node('span', { ...attributes, children: inlines }),
  node('link', {
    target: z.union([z.strictObject({ id }), z.strictObject({ url: text })]),
    title: maybe(text),
    children: inlines,
  }),
  image,
  node('inline-math', formula),
  node('note-reference', { id, note: id, label: text }),
  node('page-reference', { target: id, fallback: text }),
  node('anchor', { id }),
]);

const blocks: z.ZodMiniType = z.lazy(() => list(block));
const base = { at, id: maybe(id), ...attributes };
const caption = maybe(z.looseObject({ label: maybe(text), inlines }));
const span = maybe(z.int().check(z.gte(1)));
const rows = list(
  list(z.looseObject({ blocks, header: flag, align: maybe(alignment), columnSpan: span, rowSpan: span })),
);
const token = z.looseObject({
  text,
  role: maybe(
    oneOf<TokenRole>({
      keyword: true,
      string: true,
      comment: true,
      number: true,
      type: true,
      function: true,
      variable: true,
      meta: true,
      inserted: true,
      deleted: true,
    }),
  ),
});
const entries: z.ZodMiniType = z.lazy(() =>
  list(z.looseObject({ term: text, marks: list(id), subentries: entries })),
);
const numbering = oneOf<Numbering>({
  decimal: true,
  'lower-alpha': true,
  'upper-alpha': true,
  'lower-roman': true,
  'upper-roman': true,
});
const block = z.discriminatedUnion('kind', [
  node('paragraph', { ...base, inlines, align: maybe(alignment) }),
  node('heading', {
    ...base,
    id,
    level: z.int().check(z.gte(2), z.lte(6)),
    number: maybe(text),
    inlines,
    listed: z.boolean(),
  }),
  node('quotation', { ...base, blocks, epigraph: flag, attribution: maybe(inlines) }),
  node('list', {
    ...base,
    ordered: maybe(z.looseObject({ start: z.int(), numbering })),
    tight: z.boolean(),
    items: list(z.looseObject({ blocks, checked: flag })),
  }),
  node('definitions', {
    ...base,
    items: list(z.looseObject({ terms: atLeastOne(inlines), descriptions: atLeastOne(blocks) })),
  }),
  node('code', { ...base, language: maybe(text), lines: list(list(token)), drawing: flag, caption }),
  node('table', { ...base, columns: atLeastOne(alignment), head: rows, body: rows, caption }),
  node('figure', { ...base, image, caption }),
  node('equation', { ...base, ...formula, number: maybe(text) }),
  node('verse', { ...base, lines: list(z.looseObject({ indent: count, inlines })) }),
  node('callout', {
    ...base,
    tone: oneOf<CalloutTone>({ note: true, tip: true, important: true, warning: true, caution: true }),
    title: inlines,
    blocks,
  }),
  node('division', { ...base, blocks, align: maybe(alignment) }),
  node('scene-break', base),
  node('page-break', base),
  node('index', { ...base, groups: list(z.looseObject({ letter: text, entries })) }),
]);

const section = z.looseObject({
  ...base,
  id,
  matter: oneOf<Matter>({ front: true, body: true, back: true }),
  role: oneOf<SectionRole>({
    chapter: true,
    part: true,
    copyright: true,
    dedication: true,
    epigraph: true,
    foreword: true,
    preface: true,
    introduction: true,
    prologue: true,
    epilogue: true,
    afterword: true,
    appendix: true,
    glossary: true,
    bibliography: true,
    acknowledgements: true,
    'about-the-author': true,
    colophon: true,
    index: true,
    preamble: true,
  }),
  depth: count,
  title: inlines,
  number: maybe(text),
  opener: maybe(z.looseObject({ label: text, separator: text, title: inlines })),
  showTitle: z.boolean(),
  listed: z.boolean(),
  blocks,
  notes: list(z.looseObject({ at, id, label: text, reference: id, blocks })),
});

const metadata = z.looseObject({
  title: text.check(z.minLength(1)),
  subtitle: maybe(text),
  authors: list(text),
  lang,
  direction,
  date: maybe(text),
  published: maybe(z.string().check(z.regex(/^\d{4}(-\d\d){0,2}$/, 'a date such as 2026-03-14'))),
  modified: z.iso.datetime(),
  publisher: maybe(text),
  rights: maybe(text),
  description: maybe(text),
  subjects: list(text),
  identifier: text.check(z.minLength(1)),
  isbn: maybe(text),
  cover: maybe(z.string()),
});

export const bookSchema = z.looseObject({ metadata, sections: atLeastOne(section) });

type NoneOf<Kinds extends never> = Kinds;
export type UncheckedKinds = NoneOf<
  | Exclude<Inline['kind'], z.output<typeof inline>['kind']>
  | Exclude<Block['kind'], z.output<typeof block>['kind']>
>;

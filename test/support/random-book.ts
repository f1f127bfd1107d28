// Generated manuscripts in which every word is different, so that each can be followed onto the page.
import fc from 'fast-check';

const count = (most) => fc.integer({ min: 1, max: most });

const text = (most) =>
  fc.record({
    words: count(most),
    note: fc.option(fc.oneof({ weight: 6, arbitrary: count(40) }, count(900)), { freq: 2, nil: 0 }),
    marked: fc.boolean(),
  });

const { block } = fc.letrec((tie) => ({
  blocks: fc.array(tie('block'), { minLength: 1, maxLength: 3 }),
  block: fc.oneof(
    { maxDepth: 2 },
    { weight: 6, arbitrary: fc.record({ paragraph: text(160) }) },
    fc.record({ heading: fc.integer({ min: 2, max: 5 }), words: count(12) }),
    fc.record({ code: count(50) }),
    fc.record({ verse: count(20) }),
    fc.record({ stanzas: fc.array(count(9), { minLength: 1, maxLength: 4 }) }),
    fc.record({ figure: count(1500), caption: fc.option(text(20)) }),
    fc.record({
      table: fc.array(fc.tuple(text(3), text(120)), { minLength: 1, maxLength: 8 }),
      captioned: fc.boolean(),
    }),
    fc.record({ rule: fc.constantFrom('* * *', '\\newpage') }),
    fc.record({ list: fc.array(tie('blocks'), { minLength: 1, maxLength: 3 }) }),
    fc.record({ quote: tie('blocks'), alert: fc.boolean() }),
  ),
}));

/**
 * The first letter of a word names its stream, inside which the order must hold: `b` for the body, `f` for captions,
 * `n` for notes, and `l` and `r` for the columns of tables, or `t` and `u` where they may float.
 */
function write(chapters) {
  const files = {};
  const words = [];
  const notes = [];
  const marks = [];
  const headings = [];
  const take = (stream, length) =>
    Array.from({ length }, () => words[words.push(`${stream}${words.length}x`) - 1]);
  const inline = (stream, { words: length, note, marked }) => {
    const own = take(stream, length);
    const last = own.at(-1);
    if (marked) marks.push(last);
    const end = marked ? `[${last}]{.index}` : last;
    const body = [...own.slice(0, -1), end].join(' ');
    return note ? `${body}[^${notes.push({ after: last, words: take('n', note) })}]` : body;
  };
  const indent = (lines, first, rest = first) => first + lines.replaceAll('\n', `\n${rest}`);
  const blocks = (list) => list.map(one).join('\n\n');
  const heading = (level, length) =>
    `${'#'.repeat(level)} ${headings[headings.push(take('b', length)) - 1].join(' ')}`;
  function one(node) {
    if (node.paragraph) return inline('b', node.paragraph);
    if (node.heading) return heading(node.heading, node.words);
    if (node.code) return `~~~\n${take('b', node.code).join('\n')}\n~~~`;
    if (node.verse) return indent(take('b', node.verse).join('\n'), '| ');
    if (node.stanzas) return node.stanzas.map((lines) => take('b', lines).join('\\\n')).join('\n\n');
    if (node.rule) return node.rule;
    if (node.list) return node.list.map((item) => indent(blocks(item), '1. ', '   ')).join('\n\n');
    if (node.quote) return indent((node.alert ? '[!NOTE]\n\n' : '') + blocks(node.quote), '> ');
    if (node.table) {
      const [first, second] = node.captioned ? 'tu' : 'lr';
      const rows = node.table.map(([left, right]) => `| ${inline(first, left)} | ${inline(second, right)} |`);
      return ['| Left | Right |', '|---|---|', ...rows, ...(node.captioned ? ['', ': Heights'] : [])].join(
        '\n',
      );
    }
    files[`${node.figure}.svg`] = picture(200, node.figure);
    const image = `(${node.figure}.svg)`;
    return node.caption
      ? `![${inline('f', { ...node.caption, marked: false })}]${image}{#fig-${words.length}}`
      : `![]${image}`;
  }
  const body = chapters.map((chapter) => `${heading(1, 2)}\n\n${blocks(chapter)}`);
  const definitions = notes.map((note, index) => `[^${index + 1}]: ${note.words.join(' ')}`);
  files['book.md'] = ['---\ntitle: Chance\n---', ...body, ...definitions].join('\n\n');
  return { files, words, notes, marks, headings };
}

export function picture(width, height) {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="${width}" height="${height}" fill="#ccc"/></svg>`;
}

export const randomBook = fc
  .array(fc.array(block, { minLength: 1, maxLength: 10 }), { minLength: 2, maxLength: 3 })
  .map(write);

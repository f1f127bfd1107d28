import { describe, expect, it } from 'vitest';
import { setCode } from '../../src/typeset/inline/code.js';
import { AT, BODY, contextWith, itemsOf, lineText, texts, wordsOf } from '../support/lines.js';

const COLUMN = 6;

function listing(lines, columns = 30, context = contextWith()) {
  const tokens = lines.map((line) => (typeof line === 'string' ? [{ text: line }] : line));
  return setCode(tokens, { ...BODY, family: 'code', width: columns * COLUMN }, AT, context);
}

/** The lines on a grid of columns, with `>` for the wrap mark. */
function grid(lines) {
  return lines.map((line) => {
    const [mark] = itemsOf(line, 'polygon');
    const start = mark ? `${' '.repeat(Math.round(mark.x / COLUMN))}>` : '';
    return start.padEnd(Math.round((wordsOf(line)[0]?.left ?? 0) / COLUMN)) + lineText(line);
  });
}

describe('a listing', () => {
  it('keeps indentation, runs of spaces and blank lines, as text that can be copied', () => {
    const lines = ['tide:', '    low  = 1', '', ' high = 2', '  # end'];
    expect(texts(listing(lines))).toEqual(lines);
  });

  it('sets tabs to stops of four columns', () => {
    expect(grid(listing(['\tebb\tlow', 'a\tb']))).toEqual(['    ebb low', 'a   b']);
  });

  it('wraps under its own indentation, behind a mark that is not text', () => {
    const lines = listing(['    record(driftwood, rope, staircase, letters);', 'done']);
    expect(grid(lines)).toEqual(['    record(driftwood, rope,', '    > staircase, letters);', 'done']);
    expect(itemsOf(lines, 'polygon')[0].tag).toBeUndefined();
  });

  it('cuts what has no break, and loses none of it', () => {
    expect(grid(listing([`  ${'0123456789'.repeat(5)}END`]))).toEqual([
      '  0123456789012345678901234567',
      '  > 8901234567890123456789END',
    ]);
  });

  it('shares out its text, tabs and line ends included', () => {
    const source = ['\tlow', '', 'x'.repeat(40), 'end'];
    const shares = listing(source).map(({ from, to }) => source.join('\n').slice(from, to));
    expect(shares).toEqual(['\tlow\n', '\n', 'x'.repeat(30), `${'x'.repeat(10)}\n`, 'end']);
  });

  it('marks keywords and comments by more than colour', () => {
    const [line] = listing([
      [{ text: 'let', role: 'keyword' }, { text: ' a ' }, { text: '#', role: 'comment' }],
    ]);
    expect(wordsOf(line).map(({ face }) => face)).toEqual(['mono-bold', 'mono', 'mono-italic']);
  });

  it.each([
    'keyword',
    'string',
    'comment',
    'number',
    'type',
    'function',
    'variable',
    'meta',
    'inserted',
    'deleted',
  ])('has a colour for a %s that is dark in grey', (role) => {
    const [{ color }] = itemsOf(listing([[{ text: 'x', role }]]), 'text');
    const [red, green, blue] = Buffer.from(color.slice(1), 'hex');
    expect(0.299 * red + 0.587 * green + 0.114 * blue).toBeLessThan(100);
  });

  it('reports a missing glyph at its own line', () => {
    const context = contextWith();
    listing(['a', 'b', '\ue123'], 30, context);
    expect(context.diagnostics).toMatchObject([{ code: 'missing-glyph', line: AT.line + 2 }]);
  });
});

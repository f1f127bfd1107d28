import { expect, it } from 'vitest';
import { auditPages } from '../../../src/typeset/pages/audit.js';

const at = { file: 'book.md', line: 3 };
const block = { kind: 'paragraph', at, inlines: [{ kind: 'text', text: 'high water' }] };

function audit(...lines) {
  const found = [];
  const body = lines.map(([from, to, top]) => ({
    top,
    vbox: { at, height: 10, ranges: [{ run: block.inlines, from, to }] },
  }));
  auditPages([{ body, foot: [] }], [block], 20, ({ code, line }) => found.push(`${code}:${line}`));
  return found;
}

it('accepts text that is all inside the page', () => {
  expect(audit([0, 5, 0], [5, 10, 10])).toEqual([]);
});

it('reports text that is on no page', () => {
  expect(audit([0, 5, 0])).toEqual(['text-not-placed:3']);
});

it('reports a line below the text block', () => {
  expect(audit([0, 5, 0], [5, 10, 15])).toEqual(['overflow:3']);
});

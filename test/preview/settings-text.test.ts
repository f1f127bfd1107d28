import { expect, test } from 'vitest';
import { Uneditable, withSetting } from '../../src/preview/design/settings-text.js';

const set = (text, key, value?) => withSetting(text, key.split('.'), value);

test.each([
  ['an empty file', '', 'faces.body', 'spectral', 'faces:\n  body: spectral\n'],
  ['only a comment', '# Mine', 'trim', 'a5', '# Mine\ntrim: a5\n'],
  ['a comment beside the value', 'trim:   "6x9"  # KDP\nx: 1\n', 'trim', 'a5', 'trim:   a5  # KDP\nx: 1\n'],
  ['another spelling', 'fontSize: 11\n', 'font-size', '12', 'fontSize: 12\n'],
  ['no value yet', 'trim: # later\nx: 1\n', 'trim', 'a5', 'trim: a5 # later\nx: 1\n'],
  ['an empty group', 'faces:\nx: 1\n', 'faces.body', 'jost', 'faces: { body: jost }\nx: 1\n'],
  ['Windows line ends', '\uFEFFtitle: É\r\n', 'trim', 'a5', '\uFEFFtitle: É\r\ntrim: a5\r\n'],
  ['a closing rule', '---\ntitle: T\n---\n', 'trim', 'a5', '---\ntitle: T\ntrim: a5\n---\n'],
  [
    'folded text last',
    'a: >\n  One\n  two\n\n# End\n',
    'trim',
    'a5',
    'a: >\n  One\n  two\ntrim: a5\n\n# End\n',
  ],
  ['a list last', 'c:\n- a.md\n# - b.md\n', 'trim', 'a5', 'c:\n- a.md\ntrim: a5\n# - b.md\n'],
  [
    'a group',
    'faces:\n    code: a # c\nx: 1',
    'faces.body',
    'b',
    'faces:\n    code: a # c\n    body: b\nx: 1',
  ],
  ['braces', 'faces: {code: a}\n', 'faces.body', 'b', 'faces: {code: a, body: b}\n'],
  [
    'an edition',
    'editions:\n  Big: {}\n',
    'editions.big.faces.body',
    'b',
    'editions:\n  Big: { faces: { body: b } }\n',
  ],
  ['a value that needs quotes', '', 'scene-break', '* * *', 'scene-break: "* * *"\n'],
  ['a group that gives way', 's:\n  image: a.png\nx: 1\n', 's', 'wave', 's: wave\nx: 1\n'],
  ['taking out a line', 'a: 1\ntrim: a5\nb: 2\n', 'trim', undefined, 'a: 1\nb: 2\n'],
  ['taking out all but a comment', 'trim: a5 # Why\nb: 2\n', 'trim', undefined, '# Why\nb: 2\n'],
  ['taking out of braces', 'h: { left: a, right: b }', 'h.right', undefined, 'h: { left: a }'],
  ['emptying a group', 'faces:\n  body: a\nb: 2\n', 'faces.body', undefined, 'b: 2\n'],
  [
    'emptying an edition',
    'editions:\n  e:\n    trim: a5\n',
    'editions.e.trim',
    undefined,
    'editions:\n  e: {}\n',
  ],
])('only the setting changes: %s', (_, before, key, value, after) => {
  expect(set(before, key, value)).toBe(after);
});

test.each([
  ['a group that is an alias', 'x: &x { code: a }\nfaces: *x\n'],
  ['text that is not YAML', 'title: "open\n'],
  ['a list', '- a\n'],
])('%s is left alone', (_, text) => {
  expect(() => set(text, 'faces.body', 'b')).toThrow(Uneditable);
});

import { element } from '../tree/element.js';
import type { Link, Piece } from './model.js';
import type { Field, Reading } from './reading.js';
import { symbolOf } from './symbols.js';

/** The words of an instruction such as `HYPERLINK "https://example.org" \l "top"`, without their quotation marks. */
function wordsOf(instruction: string): string[] {
  return Array.from(instruction.matchAll(/"((?:[^"\\]|\\.)*)"|\S+/g), ([word, quoted]) =>
    quoted === undefined ? word : quoted.replace(/\\(["\\])/g, '$1'),
  );
}

/** A link to an address, to a bookmark, or to a place at an address. */
export function linkTo(
  address: string | undefined,
  bookmark: string | undefined,
  reading: Reading,
): Link | undefined {
  if (address?.startsWith('#')) return linkTo(undefined, address.slice(1), reading);
  if (address)
    return { kind: 'url', target: bookmark ? `${address.replace(/#.*/, '')}#${bookmark}` : address };
  return bookmark ? bookmarkLink('bookmark', bookmark, reading) : undefined;
}

function bookmarkLink(kind: Link['kind'], name: string, reading: Reading): Link {
  // Word ignores the letter case of a bookmark's name.
  const target = name.toLowerCase();
  if (!isDropping(reading)) reading.linked.add(target);
  return { kind, target };
}

/** Whether text at this point is an instruction, or what Word made of one that the book makes for itself. */
export function isDropping({ fields }: Reading): boolean {
  return fields.some(({ result }) => !result || result.dropped);
}

/** Ends a field's instruction. It says what becomes of the field's text, and gives what the field adds itself. */
export function evaluate(field: Field, reading: Reading): Piece['content'] | undefined {
  const [name = '', ...words] = wordsOf(field.instruction);
  const [first = ''] = words;
  const option = (flag: string) => (words.includes(flag) ? words[words.indexOf(flag) + 1] : undefined);
  field.result = {};
  switch (name.toUpperCase()) {
    case 'TOC':
      reading.tally.contents = true;
      reading.contentsFields++;
      field.result.dropped = true;
      break;
    case 'INDEX':
      field.result.dropped = true;
      break;
    case 'HYPERLINK':
      field.result.link = linkTo(first.startsWith('\\') ? undefined : first, option('\\l'), reading);
      break;
    case 'REF':
      field.result.link = bookmarkLink('bookmark', first, reading);
      break;
    case 'PAGEREF':
      field.result.link = bookmarkLink('page', first, reading);
      break;
    case 'NOTEREF':
      field.result.link = { kind: 'note', target: first.toLowerCase() };
      break;
    case 'SEQ':
      field.result.link = { kind: 'sequence', target: first };
      break;
    case 'XE': {
      const term = first.replace(/(?<!\\):/g, '!').replaceAll('\\:', ':');
      return element('span', reading.line, [], { class: 'index', term });
    }
    case 'SYMBOL':
      field.result.dropped = true;
      return symbolOf(Number(first), option('\\f'), reading);
  }
  return undefined;
}

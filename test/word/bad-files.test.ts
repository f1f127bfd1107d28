import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadManuscript } from '../../src/manuscript/load.js';
import { brokenInvariants } from '../support/compose.js';
import { folderWith } from '../support/folder.js';
import { field, PAGE_BREAK, p, r, style, wordFile, wordParts, zipped } from '../support/word-files.js';

const load = (name, bytes) => loadManuscript(name, { cwd: folderWith({ [name]: bytes }) });
const SOUND = wordFile(p('The tide went out.'));
const COMPOUND = Buffer.from('d0cf11e0a1b11ae100000000', 'hex');
const withDocument = (change) => {
  const parts = wordParts(p('The tide went out.'));
  return zipped({ ...parts, 'word/document.xml': change(parts['word/document.xml']) });
};

/** The file, with another number in the directory's row for its text: the checksum at 16, or the size at 24. */
function stating(bytes, offset, value) {
  const changed = Buffer.from(bytes);
  changed.writeUInt32LE(value, changed.lastIndexOf('word/document.xml') - 46 + offset);
  return changed;
}

test.each([
  ['a.doc', COMPOUND, 'binary-file', /Word 97.*save it as \.docx/],
  ['a.rtf', '{\\rtf1 Text}', 'not-a-manuscript', /Rich Text.*save it as \.docx/],
  ['a.odt', zipped({ 'content.xml': '' }), 'binary-file', /OpenDocument.*save it as \.docx/],
  ['a.pages', zipped({ 'Index/Document.iwa': '' }), 'binary-file', /Pages.*Export/],
  ['settings.yaml', 'title: A', 'not-a-manuscript', /is a settings file, not a manuscript/],
  ['old.docx', COMPOUND, 'binary-file', /Word 97/],
  ['rich.docx', '{\\rtf1 Text}', 'not-a-manuscript', /Rich Text/],
  ['open.docx', zipped({ 'content.xml': '' }), 'binary-file', /OpenDocument/],
  [
    'locked.docx',
    Buffer.concat([COMPOUND, Buffer.from('EncryptedPackage', 'utf16le')]),
    'unreadable-file',
    /encrypted.*remove the password/,
  ],
  ['empty.docx', '', 'unreadable-file', /is empty/],
  ['text.docx', '# Ebb', 'unreadable-file', /not a Word file/],
  ['short.docx', SOUND.subarray(0, -40), 'unreadable-file', /damaged: it is cut short/],
  [
    'checksum.docx',
    stating(SOUND, 16, 1),
    'unreadable-file',
    /damaged: its part word\/document.xml cannot be unpacked/,
  ],
  ['understated.docx', stating(SOUND, 24, 10), 'unreadable-file', /cannot be unpacked/],
  ['xml.docx', withDocument((xml) => xml.slice(0, -5)), 'unreadable-file', /not well-formed/],
  [
    'entity.docx',
    withDocument((xml) =>
      xml.replace('?>', '?><!DOCTYPE a [<!ENTITY e SYSTEM "a.md">]>').replace('tide', '&e;'),
    ),
    'unreadable-file',
    /not well-formed/,
  ],
  ['long.docx', stating(SOUND, 24, 65 * 2 ** 20), 'limit-exceeded', /64 MB of XML/],
  ['large.docx', stating(SOUND, 24, 2 ** 30), 'limit-exceeded', /512 MB/],
  [
    'deep.docx',
    wordFile(`${'<w:tbl><w:tr><w:tc>'.repeat(200)}${p('a')}${'</w:tc></w:tr></w:tbl>'.repeat(200)}`),
    'limit-exceeded',
    /nested/,
  ],
  ['deeper.docx', wordFile('<w:sdt>'.repeat(50_000) + '</w:sdt>'.repeat(50_000)), 'limit-exceeded', /nested/],
])('%s gets one clear message', async (name, bytes, code, words) => {
  const { prepared, diagnostics } = await load(name, bytes);
  expect(prepared).toBeUndefined();
  expect(diagnostics).toMatchObject([{ severity: 'error', code, file: name }]);
  expect(`${diagnostics[0].message} ${diagnostics[0].hint}`).toMatch(words);
});

test.each([
  [
    'Strict namespaces',
    withDocument((xml) =>
      xml.replace('schemas.openxmlformats.org/wordprocessingml/2006', 'purl.oclc.org/ooxml/wordprocessingml'),
    ),
  ],
  ['other prefixes', withDocument((xml) => xml.replace(/\bw:/g, 'ns0:').replace('xmlns:w=', 'xmlns:ns0='))],
  ['UTF-16', withDocument((xml) => Buffer.from(`\uFEFF${xml.replace('UTF-8', 'UTF-16')}`, 'utf16le'))],
  [
    'a main part of another name',
    zipped(
      Object.fromEntries(
        Object.entries(wordParts(p('The tide went out.'))).map((entry) =>
          entry.map((text) => text.replace('document.xml', 'document2.xml')),
        ),
      ),
    ),
  ],
])('a file with %s is read', async (_, bytes) => {
  const { prepared } = await load('A.DOCX', bytes);
  expect(prepared.book.sections[0].blocks).toMatchObject([{ inlines: [{ text: 'The tide went out.' }] }]);
});

describe('any file gives a sound Book or an error', () => {
  const numbered = (level) => `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="1"/></w:numPr>`;
  const cell = (format, content) => `<w:tc><w:tcPr>${format}</w:tcPr>${content}</w:tc>`;
  const note = '<w:r><w:footnoteReference w:id="1"/></w:r>';
  const PARTS = wordParts(
    [
      p('Tides', 'pStyle=Title') +
        p('by Ann Quay') +
        PAGE_BREAK +
        p(r('Contents', 'b')) +
        p(field('TOC', r('Ebb'))),
      p(`<w:bookmarkStart w:name="a"/>${r('Chapter 1')}${note}`, 'pStyle=Heading1') +
        p(r('Ebb', 'b sz=40'), 'jc=center'),
      p(r('a ', 'i') + field('REF a', r('b', 'lang=fr')) + field('XE "c"') + note) +
        p('* * *') +
        p('d\ne', 'pStyle=Verse'),
      p('f', numbered(0)) +
        p('g', `pStyle=Quote ${numbered(1)}`) +
        p('h', 'pStyle=Quote <w:ind w:left="2000"/>') +
        p('i', 'pStyle=Note'),
      p('Table 1. j', 'pStyle=Caption'),
      `<w:tbl><w:tr><w:trPr><w:tblHeader/></w:trPr>${cell('<w:vMerge w:val="restart"/>', p('k'))}${cell('<w:gridSpan w:val="2"/>', p('l'))}</w:tr><w:tr>${cell('<w:vMerge/>', p())}${cell('', p('m', numbered(0)))}</w:tr></w:tbl>`,
      p(
        `<w:ins>${r('n')}</w:ins><w:r><w:pict><w:txbxContent>${p('o')}</w:txbxContent></w:pict><w:sym w:font="Symbol" w:char="61"/></w:r>`,
      ),
      p('p', 'pStyle=DefinitionTerm') +
        p('q', 'pStyle=Definition') +
        p('r', 'pStyle=NoteTitle') +
        p('s', 'pStyle=Code'),
    ],
    {
      styles: style('Note', 'Note', { basedOn: 'Quote' }),
      parts: {
        footnotes: `<w:footnote w:id="1">${p('t')}</w:footnote>`,
        numbering:
          '<w:abstractNum w:abstractNumId="1"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:lvlText w:val="%1."/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>',
      },
    },
  );
  const NAMES = Object.keys(PARTS).filter((name) => name.endsWith('.xml') && name.startsWith('word'));
  const VALUES = [
    '',
    '0',
    '-1',
    '9',
    '1e9',
    '999999999',
    'NaN',
    'Note',
    'Heading1',
    'Title',
    'end',
    'begin',
    'constructor',
    '__proto__',
    '%9%9',
  ];
  const ELEMENT = /<(w:(?:p|r|tc|tr|tbl|pPr|rPr|t|lvl))\b[^>]*>.*?<\/\1>|<w:\w+[^>]*\/>/g;

  /** Changes a value, or deletes, repeats or moves an element. Most results are still well formed. */
  function changed(xml, [kind, first, second]) {
    const pick = (pattern, index, from = 0) => {
      const all = [...xml.slice(from).matchAll(pattern)];
      return all.length > 0 ? Object.assign(all[index % all.length], { from }) : undefined;
    };
    const found =
      kind === 0
        ? pick(/(?<= w:\w+=")[^"]*/g, first)
        : pick(ELEMENT, first, second % 2 ? xml.indexOf('<w:', second % xml.length) + 1 : 0);
    if (!found) return xml;
    const [start, text] = [found.from + found.index, found[0]];
    const rest =
      xml.slice(0, start) +
      [VALUES[second % VALUES.length], '', text + text, ''][kind] +
      xml.slice(start + text.length);
    const place = rest.indexOf('<w:', 900 + (second % rest.length));
    return kind === 3 && place > 0 ? rest.slice(0, place) + text + rest.slice(place) : rest;
  }

  async function check(bytes) {
    const { prepared, diagnostics } = await load('a.docx', bytes);
    if (prepared) expect(brokenInvariants(prepared.book)).toEqual([]);
    else expect(diagnostics.some(({ severity }) => severity === 'error')).toBe(true);
    return prepared !== undefined;
  }

  const runs = Number(process.env.FUZZ_RUNS ?? 200);
  test('with its XML changed', async () => {
    const change = fc.tuple(fc.nat(3), fc.nat(1e6), fc.nat(1e6));
    const changes = fc.array(fc.tuple(fc.constantFrom(...NAMES, NAMES[0], NAMES[0], NAMES[0]), change), {
      maxLength: 12,
      size: 'max',
    });
    let read = 0;
    await fc.assert(
      fc.asyncProperty(changes, async (all) => {
        const parts = { ...PARTS };
        for (const [name, one] of all) parts[name] = changed(parts[name], one);
        read += Number(await check(zipped(parts)));
      }),
      { seed: 16, numRuns: runs },
    );
    expect(read).toBeGreaterThan(runs / 2);
  });

  test('with its bytes changed', async () => {
    const whole = zipped(PARTS);
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 }),
        async (changes) => {
          const bytes = Buffer.from(whole);
          for (const [offset, value] of changes) bytes[offset] = value;
          await check(bytes);
        },
      ),
      { seed: 16, numRuns: runs },
    );
  });
});

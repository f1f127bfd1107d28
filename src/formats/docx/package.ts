import { type Zippable, zipSync } from 'fflate';
import type { Metadata } from '../../book/book.js';
import { escapeXml } from '../../book/xml.js';
import { APPLICATION } from '../../manuscript/docx/own-files.js';
import { runXml } from './inlines.js';
import { numberingPart } from './lists.js';
import { stylesPart } from './styles.js';
import { type Layout, Relationships, type Writer } from './writer.js';
import { group, OFFICE, tag, twips, xmlPart } from './xml.js';

/** Pages under one running head, which Word calls a section. The header is a paragraph. */
export interface Stretch {
  body: string;
  header: string;
}

/** What makes one file of a written book. The first page of a stretch has neither header nor footer. */
export interface Content {
  stretches: Stretch[];
  footer: string;
  /** By their names under `word/`. */
  media: Map<string, Uint8Array>;
}

const PACKAGE = `${OFFICE}/package/2006`;
const WORD_TYPE = 'application/vnd.openxmlformats-officedocument';
/** The earliest time that a zip file can state. It is written as local time, so it is the same in every zone. */
const NO_TIME = new Date(1980, 0, 1, 12);

export function packageOf(writer: Writer, { stretches, footer, media }: Content): Uint8Array {
  const { book, layout, relationships } = writer;
  const separators = ['separator', 'continuationSeparator'].map((type, index) =>
    tag('w:footnote', { 'w:type': type, 'w:id': index - 1 }, `<w:p>${runXml(tag(`w:${type}`))}</w:p>`),
  );
  const parts = {
    styles: stylesPart(layout.styles, layout.text, layout.rule),
    numbering: numberingPart(writer),
    settings: settingsPart(),
    footnotes: xmlPart('w:footnotes', separators.join('') + writer.footnotes.join('')),
    ...Object.fromEntries(
      stretches.map(({ header }, index) => [`header${index + 1}`, xmlPart('w:hdr', header)]),
    ),
    footer1: xmlPart('w:ftr', footer),
  };
  const typeOf = (name: string) => name.replace(/\d+$/, '');
  const idOf = (name: string) => relationships.document.idOf(typeOf(name), `${name}.xml`);
  for (const name of Object.keys(parts)) idOf(name);
  // A section's properties stand in its last paragraph, and those of the last section after it.
  const bodies = stretches.map(({ body }, index) => {
    const properties = sectionProperties(layout, index, idOf);
    if (index < stretches.length - 1) return body + group('w:p', group('w:pPr', properties));
    return body + (body.endsWith('</w:p>') ? '' : '<w:p/>') + properties;
  });
  const document = tag('w:body', {}, bodies.join(''));

  const top = new Relationships();
  top.idOf('officeDocument', 'word/document.xml');
  top.idOf('core-properties', 'docProps/core.xml');
  top.idOf('extended-properties', 'docProps/app.xml');
  const types = [
    ['/word/document.xml', `${WORD_TYPE}.wordprocessingml.document.main+xml`],
    ...Object.keys(parts).map((name) => [
      `/word/${name}.xml`,
      `${WORD_TYPE}.wordprocessingml.${typeOf(name)}+xml`,
    ]),
    ['/docProps/core.xml', 'application/vnd.openxmlformats-package.core-properties+xml'],
    ['/docProps/app.xml', `${WORD_TYPE}.extended-properties+xml`],
  ];
  const texts = {
    '[Content_Types].xml': typesPart(types),
    '_rels/.rels': relationshipsPart(top),
    'docProps/core.xml': propertiesPart(book.metadata),
    'docProps/app.xml': xmlPart('Properties', APPLICATION, {
      xmlns: `${OFFICE}/officeDocument/2006/extended-properties`,
    }),
    'word/document.xml': xmlPart('w:document', document),
    'word/_rels/document.xml.rels': relationshipsPart(relationships.document),
    'word/_rels/footnotes.xml.rels': relationshipsPart(relationships.footnotes),
    ...Object.fromEntries(Object.entries(parts).map(([name, text]) => [`word/${name}.xml`, text])),
  };
  const files: Zippable = Object.fromEntries(
    Object.entries(texts).map(([name, text]) => [name, Buffer.from(text)]),
  );
  for (const [name, bytes] of media) files[`word/${name}`] = [bytes, { level: 0 }];
  return zipSync(files, { mtime: NO_TIME, level: 3 });
}

function sectionProperties({ page, text }: Layout, index: number, idOf: (name: string) => string): string {
  const [top, bottom, side] = [page.top, page.bottom, page.side].map(twips);
  return group(
    'w:sectPr',
    tag('w:headerReference', { 'w:type': 'default', 'r:id': idOf(`header${index + 1}`) }),
    tag('w:footerReference', { 'w:type': 'default', 'r:id': idOf('footer1') }),
    tag('w:pgSz', { 'w:w': twips(page.width), 'w:h': twips(page.height) }),
    tag('w:pgMar', {
      'w:top': top,
      'w:right': side,
      'w:bottom': bottom,
      'w:left': side,
      'w:header': twips(page.top / 2),
      'w:footer': twips(page.bottom / 2),
      'w:gutter': 0,
    }),
    index === 0 && page.firstNumber !== undefined && tag('w:pgNumType', { 'w:start': page.firstNumber }),
    '<w:titlePg/>',
    text.rightToLeft && '<w:bidi/>',
  );
}

/** Without the setting for Word 2013, Word opens the file in its compatibility mode. */
function settingsPart(): string {
  const mode = {
    'w:name': 'compatibilityMode',
    'w:uri': 'http://schemas.microsoft.com/office/word',
    'w:val': 15,
  };
  const separators = group(
    'w:footnotePr',
    tag('w:footnote', { 'w:id': -1 }),
    tag('w:footnote', { 'w:id': 0 }),
  );
  return xmlPart(
    'w:settings',
    separators + group('w:compat', '<w:doNotExpandShiftReturn/>', tag('w:compatSetting', mode)),
  );
}

function typesPart(overrides: string[][]): string {
  const defaults = {
    rels: 'application/vnd.openxmlformats-package.relationships+xml',
    xml: 'application/xml',
    png: 'image/png',
    jpeg: 'image/jpeg',
  };
  const entries = [
    ...Object.entries(defaults).map(([Extension, ContentType]) => tag('Default', { Extension, ContentType })),
    ...overrides.map(([PartName, ContentType]) => tag('Override', { PartName, ContentType })),
  ];
  return xmlPart('Types', entries.join(''), { xmlns: `${PACKAGE}/content-types` });
}

function relationshipsPart({ all }: Relationships): string {
  const entries = Array.from(all.values(), ({ id, type, target }) => {
    const base =
      type === 'core-properties'
        ? `${PACKAGE}/relationships/metadata`
        : `${OFFICE}/officeDocument/2006/relationships`;
    return tag('Relationship', {
      Id: id,
      Type: `${base}/${type}`,
      Target: target,
      TargetMode: type === 'hyperlink' ? 'External' : undefined,
    });
  });
  return xmlPart('Relationships', entries.join(''), { xmlns: `${PACKAGE}/relationships` });
}

function propertiesPart({ title, authors, description, subjects, lang, modified }: Metadata): string {
  const values = {
    'dc:title': title,
    'dc:creator': authors.join('; '),
    'dc:description': description,
    'cp:keywords': subjects.join(', '),
    'dc:language': lang,
  };
  const entries = Object.entries(values).map(([name, value]) => group(name, value && escapeXml(value)));
  const times = ['created', 'modified'].map((name) =>
    tag(`dcterms:${name}`, { 'xsi:type': 'dcterms:W3CDTF' }, modified),
  );
  return xmlPart('cp:coreProperties', entries.join('') + times.join(''), {
    'xmlns:cp': `${PACKAGE}/metadata/core-properties`,
    'xmlns:dc': 'http://purl.org/dc/elements/1.1/',
    'xmlns:dcterms': 'http://purl.org/dc/terms/',
    'xmlns:xsi': 'http://www.w3.org/2001/XMLSchema-instance',
  });
}

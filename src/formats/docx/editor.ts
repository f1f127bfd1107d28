// The `docx` format: the whole book in its theme's styles, for an editor to work in.

import type { Volume } from '../../book/book.js';
import { type ContentsEntry, contentsPageEntries } from '../../book/contents.js';
import { copyrightLines } from '../../book/copyright.js';
import { ownContentsTitle, readingOrder } from '../../book/reading-order.js';
import { seriesLine } from '../../book/series.js';
import { plainText } from '../../book/walk.js';
import { wordsFor } from '../../book/words.js';
import { ensureRoles } from '../../manuscript/meaning/roles.js';
import type { Rendered, RenderJob } from '../format.js';
import type { DocxOptions } from './format.js';
import { fieldMark, fieldStart, fieldXml, textXml } from './inlines.js';
import type { Stretch } from './package.js';
import { bodyScope, creditLines, headingOf, rankOf, sectionXml } from './sections.js';
import { themeLayout } from './theme-layout.js';
import { writeWordFile } from './write.js';
import { type DocxScope, paragraph } from './writer.js';
import { group, property, tag } from './xml.js';

const flattened = (entries: ContentsEntry[]): ContentsEntry[] =>
  entries.flatMap((entry) => [entry, ...flattened(entry.children)]);

export async function renderDocx(job: RenderJob<DocxOptions>): Promise<Rendered> {
  const book = ensureRoles(job.book);
  const { contentsDepth } = job.options;
  const entries = flattened(contentsPageEntries(book, contentsDepth));
  await writeWordFile(job, {
    book,
    layout: themeLayout(job.options, book.metadata),
    sections: book.sections,
    listed: entries.map(({ id }) => id),
    compose(writer) {
      const scope = bodyScope(writer);
      // An editor has no use for a half title.
      const order = readingOrder(book).filter(({ kind }) => kind !== 'half-title');
      const parts = order.map((part, index) => {
        if (part.kind === 'section') return sectionXml(part.section, scope);
        scope.pending.format = index > 0 && part.kind === 'title-page' ? { newPage: true } : {};
        if (part.kind === 'title-page') return titlePage(scope);
        if (part.kind === 'copyright') return copyrightPage(scope);
        return part.kind === 'contents' && entries.length > 0 ? contents(entries, contentsDepth, scope) : '';
      });
      parts.push(scope.pending.content && paragraph('BodyText', '', scope));
      // Each volume of a box set runs under its own title.
      const stretches: Stretch[] = [];
      let volume: Volume | undefined;
      for (const [index, xml] of parts.entries()) {
        const [part, last, before] = [order[index], stretches.at(-1), volume];
        if (part?.kind === 'section' && part.section.depth === 0) volume = part.section.volume;
        if (last && volume === before) last.body += xml;
        else {
          const { title } = volume ?? book.metadata;
          stretches.push({ body: xml, header: paragraph('Header', textXml(title), bodyScope(writer)) });
        }
      }
      return {
        stretches,
        footer: paragraph('Footer', fieldXml('PAGE', textXml('1')), bodyScope(writer)),
      };
    },
  });
  return {};
}

function titlePage(scope: DocxScope): string {
  const { metadata } = scope.writer.book;
  return (
    paragraph('Title', textXml(metadata.title), scope) +
    creditLines({ ...metadata, series: seriesLine(metadata) }, scope) +
    (metadata.date ? paragraph('Date', textXml(metadata.date), scope) : '')
  );
}

function copyrightPage(scope: DocxScope): string {
  scope.pending.format.newPage = true;
  return copyrightLines(scope.writer.book)
    .map((text) => paragraph('Copyright', textXml(text), scope))
    .join('');
}

const DEEPEST_ENTRY = 6;

/** Word's own contents field, with its entries filled in. Only Word knows their pages, and adds them on an update. */
function contents(entries: ContentsEntry[], depth: number, scope: DocxScope): string {
  const { book, bookmarks } = scope.writer;
  const heading = paragraph(
    'TOCHeading',
    textXml(ownContentsTitle(book) ?? wordsFor(book.metadata.lang).contents),
    scope,
  );
  const levelOf = ({ section, level }: ContentsEntry) =>
    Math.min(DEEPEST_ENTRY, rankOf(section, book) + level);
  const deepest = entries.reduce((most, entry) => Math.max(most, levelOf(entry)), depth);
  scope.pending.content += fieldStart(`TOC \\o "1-${deepest}" \\h \\z \\u`) + fieldMark('separate');
  const lines = entries.map((entry, index) => {
    const text = entry.level === 1 ? plainText(headingOf(entry.section)) : entry.text;
    const link = tag('w:hyperlink', { 'w:anchor': bookmarks.get(entry.id) }, textXml(text));
    return paragraph(
      `Toc${levelOf(entry)}`,
      link + (index === entries.length - 1 ? fieldMark('end') : ''),
      scope,
    );
  });
  const kind = group('w:docPartObj', property('w:docPartGallery', 'Table of Contents'), '<w:docPartUnique/>');
  return group('w:sdt', group('w:sdtPr', kind), group('w:sdtContent', heading, ...lines));
}

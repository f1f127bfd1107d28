// Reads the works in a bibliography file, each with its line.
import { isMap, isSeq, LineCounter, parseDocument } from 'yaml';
import type { Source } from '../../diagnostics/diagnostic.js';
import { lineCounter } from '../text/characters.js';
import { bibtexEntries } from './bibtex-entries.js';
import type { Work } from './job.js';

export type PlacedWork = Work & { at: Source };
export type Fault = (message: string, at: Source, hint?: string) => void;

/** `strings` holds BibTeX's abbreviations, which one file may define for the next. */
export function worksIn(
  text: string,
  file: string,
  strings: Map<string, string>,
  fault: Fault,
): PlacedWork[] {
  const extension = /\.(\w+)$/.exec(file)?.[1]?.toLowerCase() ?? '';
  if (extension.startsWith('bib')) {
    return bibtexEntries(text, strings, (message, line, hint) => fault(message, { file, line }, hint)).map(
      ({ key, line, ...bibtex }) => ({ key, bibtex, at: { file, line } }),
    );
  }
  if (extension === 'yaml' || extension === 'yml') return yamlWorks(text, file, withRichText, fault);
  // YAML's parser reads JSON too, more slowly, and says where it is broken.
  if (extension.endsWith('json'))
    return jsonWorks(text, file) ?? yamlWorks(text, file, (item) => item, fault);
  const hint = 'Export it as BibTeX or BibLaTeX (.bib), CSL JSON (.json) or CSL YAML (.yaml).';
  fault(`${file} is in no format of bibliography that can be read.`, { file, line: 1 }, hint);
  return [];
}

/** Nothing unless it is a sound list in which every item has an id. */
function jsonWorks(text: string, file: string): PlacedWork[] | undefined {
  let items: unknown;
  try {
    items = JSON.parse(text);
  } catch {
    return undefined;
  }
  const ids = [...text.matchAll(/"id"\s*:/g)];
  if (!Array.isArray(items) || ids.length !== items.length || !items.every((item) => item?.id))
    return undefined;
  const linesBefore = lineCounter(text);
  return items.map((csl, index) => ({
    key: String(csl.id),
    csl,
    at: { file, line: linesBefore(ids[index]?.index ?? 0) + 1 },
  }));
}

type Item = Record<string, unknown>;

function yamlWorks(text: string, file: string, prepare: (item: Item) => Item, fault: Fault): PlacedWork[] {
  const lines = new LineCounter();
  const placeAt = (offset = 0) => ({ file, line: lines.linePos(offset).line || 1 });
  const options = { schema: 'failsafe', lineCounter: lines, prettyErrors: false, uniqueKeys: false };
  const document = parseDocument(text.replace(/\n---\s*$/, ''), options);
  const [error] = document.errors;
  const list = isMap(document.contents) ? document.contents.get('references', true) : document.contents;
  if (error) fault(`The bibliography cannot be read. ${error.message}.`, placeAt(error.pos[0]));
  else if (!isSeq(list)) fault('The bibliography is not a list of works.', placeAt());
  if (error || !isSeq(list)) return [];
  return list.items.flatMap((node) => {
    const at = placeAt(isMap(node) ? node.range?.[0] : list.range?.[0]);
    try {
      return cslWork(isMap(node) ? prepare(node.toJS(document)) : {}, at, fault);
    } catch (error) {
      if (!(error instanceof ReferenceError)) throw error;
      fault(`This entry was left out. ${error.message}.`, at);
      return [];
    }
  });
}

export function cslWork(csl: Item, at: Source, fault: Fault): PlacedWork[] {
  if (typeof csl.id === 'string' && csl.id) return [{ key: csl.id, csl, at }];
  fault('This entry was left out: it has no "id".', at);
  return [];
}

/** In YAML, as pandoc reads it, the text of a field is Markdown. */
export function withRichText(item: Item): Item {
  const rich = (text: string) =>
    text
      .replace(/\[([^[\]]*)\]\{\.nocase\}/g, '<span class="nocase">$1</span>')
      .replace(/\[([^[\]]*)\]\{\.smallcaps\}/g, '<span style="font-variant:small-caps;">$1</span>')
      .replace(/\*\*(\S[^*]*)\*\*/g, '<b>$1</b>')
      .replace(/(?<!\\)\*(\S[^*]*)\*/g, '<i>$1</i>')
      .replace(/\^([^\s^]+)\^/g, '<sup>$1</sup>')
      .replace(/~([^\s~]+)~/g, '<sub>$1</sub>')
      .replace(/---?/g, (dashes) => (dashes === '--' ? '–' : '—'))
      .replace(/\\(?=[^\w\s])/g, '');
  const isProse = (name: string) => !/^(id|url|doi)$/i.test(name);
  return Object.fromEntries(
    Object.entries(item).map(([name, value]) => [
      name,
      typeof value === 'string' && isProse(name) ? rich(value) : value,
    ]),
  );
}

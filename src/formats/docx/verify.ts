import { posix } from 'node:path';
import { unzipSync } from 'fflate';

/** What is wrong with a Word file, to follow "it". Word refuses a whole file for any of these. */
export function flawInWordFile(bytes: Buffer): string | undefined {
  let parts: Record<string, Uint8Array>;
  try {
    parts = unzipSync(bytes);
  } catch (error) {
    return `is cut short, or is no zip file (${(error as Error).message})`;
  }
  const textOf = (name: string) => Buffer.from(parts[name] ?? []).toString();
  const valuesOf = (text: string, pattern: RegExp) =>
    new Set(Array.from(text.matchAll(pattern), ([, value = '']) => value));
  const declared = valuesOf(textOf('[Content_Types].xml'), /PartName="\/([^"]+)"/g);
  for (const name of new Set(['word/document.xml', '_rels/.rels', ...declared])) {
    if (!parts[name]) return `lacks ${name}`;
    if (!isBalanced(textOf(name))) return `has only part of ${name}`;
  }
  const defined = {
    style: valuesOf(textOf('word/styles.xml'), / w:styleId="([^"]+)"/g),
    note: valuesOf(textOf('word/footnotes.xml'), /<w:footnote w:id="([^"]+)"/g),
    list: valuesOf(textOf('word/numbering.xml'), /<w:num w:numId="([^"]+)"/g),
  };
  for (const part of ['document.xml', 'footnotes.xml']) {
    const text = textOf(`word/${part}`);
    const relationships = textOf(`word/_rels/${part}.rels`);
    for (const target of valuesOf(relationships, / Target="([^"]+)"\/>/g))
      if (!parts[posix.join('word', target)]?.length) return `lacks ${target}, which ${part} needs`;
    const uses: [string, RegExp, Set<string>][] = [
      ['style', /<w:(?:p|r|tbl)Style w:val="([^"]+)"/g, defined.style],
      ['note', /<w:footnoteReference w:id="([^"]+)"/g, defined.note],
      ['list', /<w:numId w:val="([^"]+)"/g, defined.list],
      ['relationship', /<[^<>]* r:(?:id|embed)="([^"]+)"/g, valuesOf(relationships, / Id="([^"]+)"/g)],
    ];
    for (const [kind, pattern, known] of uses)
      for (const id of valuesOf(text, pattern))
        if (!known.has(id)) return `lacks the ${kind} ${id}, which ${part} needs`;
  }
  return undefined;
}

/** Whether every element that opens is closed. In our own XML, no text or attribute has an angle bracket. */
function isBalanced(xml: string): boolean {
  const open: string[] = [];
  for (const [whole, slash, name = ''] of xml.matchAll(/<(\/?)([\w:]+)[^<>]*>/g)) {
    if (slash && open.pop() !== name) return false;
    if (!slash && !whole.endsWith('/>')) open.push(name);
  }
  return open.length === 0 && xml.endsWith('>');
}

import { join } from 'node:path';
import { sectionBlocks, sectionInlines } from '../../src/book/walk.js';
import { loadManuscript } from '../../src/manuscript/load.js';
import { ROOT } from './needs.js';

/** The book at `path`, which must have no error. */
export async function preparedBookAt(path) {
  const { prepared, diagnostics } = await loadManuscript(path, { cwd: ROOT });
  if (!prepared) throw new Error(JSON.stringify(diagnostics, null, 2));
  return prepared;
}

export const fixture = (name) => preparedBookAt(join(ROOT, 'fixtures', name));

/** Every stretch of a book's own text and code that a format must show. */
export function shownTexts({ sections }) {
  return sections.flatMap((section) => {
    const title = section.showTitle ? (section.opener?.title ?? section.title) : [];
    const tokens = sectionBlocks(section).flatMap((block) =>
      block.kind === 'code' ? block.lines.flat() : [],
    );
    return [...sectionInlines({ ...section, title }), ...tokens].flatMap(({ text }) => text ?? []);
  });
}

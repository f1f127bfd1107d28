import type { Draft } from '../draft.js';
import type { BookFiles } from '../project/files.js';
import type { Project } from '../project/project.js';
import { volumesIn } from '../project/volumes.js';
import type { Target } from './names.js';

/** The target of each file whose conditions depend on more than the edition, by its path. */
export async function fileTargets(
  project: Project,
  target: Target,
  files: BookFiles,
): Promise<Draft['fileTargets']> {
  const targets = new Map<string, Target>();
  for (const book of [project, ...volumesIn(project.entries).map(({ own }) => own)]) {
    const asks = book.entries.some((entry) => entry.kind === 'document' && entry.text.includes('-meta'));
    if (book.dialect !== 'quarto' && !asks) continue;
    const { quartoTargets } = await import('./quarto-conditions.js');
    for (const [path, own] of await quartoTargets(book, target, files)) targets.set(path, own);
  }
  return targets;
}

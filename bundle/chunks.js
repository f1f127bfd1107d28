// Joins what every build loads into a few chunks, since each file costs Node about a millisecond. The bundler alone
// would make a chunk for each set of lazy imports that share a module.
import { join } from 'node:path';
import { ROOT } from './project.js';

/** The modules that these files of `src` import, however indirectly, and with `lazily` those that they may import later. */
function reachedFrom(files, graph, lazily = false) {
  const reached = new Set(files.map((file) => join(ROOT, 'src', file)));
  // A set's loop reaches what is added to it.
  for (const id of reached) {
    const { importedIds = [], dynamicallyImportedIds = [] } = graph.getModuleInfo(id) ?? {};
    for (const other of [...importedIds, ...(lazily ? dynamicallyImportedIds : [])]) reached.add(other);
  }
  return reached;
}

/** A module goes into the first chunk that has it. So a chunk imports only from earlier ones. */
function chunksOf(graph) {
  const reader = reachedFrom(['manuscript/load.ts'], graph);
  const builder = reachedFrom(['build/builder.ts', 'build/runtime.ts', 'build/batch.ts'], graph);
  const writers = reachedFrom(['formats/registry.ts', 'manuscript/citations/thread.ts'], graph, true);
  const readersOf = (others) => new Set([...reader].filter((id) => others.has(id)));
  return Object.entries({
    child: reachedFrom(['build/workers/child.ts', 'installation.ts'], graph),
    registry: reachedFrom(
      ['formats/registry.ts', 'formats/route-options.ts', 'build/errors.ts', 'build/options.ts'],
      graph,
    ),
    tasks: reachedFrom(['build/workers/serve.ts'], graph),
    files: readersOf(reachedFrom(['cli/commands/build.ts'], graph)),
    builder,
    book: readersOf(writers),
    reader,
  });
}

let chunks;

/** Nothing for a module that the bundler is to place. */
export function chunkName(id, graph) {
  chunks ??= chunksOf(graph);
  return chunks.find(([, modules]) => modules.has(id))?.[0];
}

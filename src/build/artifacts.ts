import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { digest } from '../book/digest.js';
import type { Cache } from '../cache/cache.js';
import type { Artifact, Job, Made } from './job.js';
import type { Rendering } from './task.js';

type Finished = Pick<Made, 'artifact' | 'diagnostics'>;

interface Kept extends Rendering {
  /** Names the entry that holds the file, which is apart so that a large one is never copied in memory. */
  sha256: string;
  /** What `Format.environment` gave, if the render consulted this machine. */
  environment?: string;
}

/** Names all that a job's file depends on, but for the release, which the cache adds. */
export function jobKey({
  format,
  route,
  edition,
  inputs,
}: Pick<Job, 'format' | 'route' | 'edition' | 'inputs'>): string {
  const needs = route.needs.map((name) => inputs[name]?.identity);
  return digest(JSON.stringify([format.name, route.options, route.tool, route.via, edition.digest, needs]));
}

/** Where a job's file is left. A converter tells a file's format by its suffix. */
export function artifactPath({ folder, format }: Pick<Job, 'folder' | 'format'>): string {
  return join(folder, `${format.name}${format.suffix}`);
}

/** Puts the cached copy of a job's file in its folder, if there is one that still holds. */
export async function restoreArtifact(cache: Cache, job: Job): Promise<Finished | undefined> {
  if (job.uncached) return undefined;
  const kept = await cache.getValue<Kept>('pieces', jobKey(job));
  if (!kept || kept.environment !== (await environmentOf(job, kept))) return undefined;
  const content = await cache.get('artifacts', kept.sha256);
  if (!content) return undefined;
  await writeFile(artifactPath(job), content);
  return finished(job, kept, content.length);
}

/** Describes the file that a job has just made, and caches it. */
export async function keepArtifact(cache: Cache, job: Job, rendering: Rendering): Promise<Finished> {
  const content = await readFile(artifactPath(job));
  const kept: Kept = {
    ...rendering,
    sha256: digest(content),
    environment: await environmentOf(job, rendering),
  };
  if (!job.uncached) {
    cache.set('artifacts', kept.sha256, content);
    cache.setValue('pieces', jobKey(job), kept);
  }
  return finished(job, kept, content.length);
}

/** What a kept file must have been made under, to hold here. */
export async function environmentOf(
  { format }: Job,
  { rendered }: Pick<Rendering, 'rendered'>,
): Promise<string | undefined> {
  return rendered.usedEnvironment ? format.environment?.() : undefined;
}

export function contentIdentity({ sha256, rendered }: Pick<Artifact, 'sha256' | 'rendered'>): string {
  return digest(JSON.stringify([sha256, rendered]));
}

function finished(job: Job, { sha256, rendered, diagnostics }: Kept, bytes: number): Finished {
  const identity = job.route.tool ? jobKey(job) : contentIdentity({ sha256, rendered });
  return {
    artifact: { path: artifactPath(job), bytes, sha256, rendered, identity },
    diagnostics,
  };
}

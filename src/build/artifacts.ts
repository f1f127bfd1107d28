import { randomUUID } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { digest } from '../book/digest.js';
import type { Cache } from '../cache/cache.js';
import type { Artifact, BuiltJob, Job } from './job.js';
import type { Rendering } from './task.js';

type Finished = Pick<BuiltJob, 'artifact' | 'diagnostics'>;

interface CachedJob extends Rendering {
  /** The key of the entry with the file's bytes. That is a separate entry, so a large file is not serialised. */
  sha256: string;
  /** What `Format.environment` gave, if the render consulted this machine. */
  environment?: string;
}

/** A hash of all that a job's file depends on, except the release, which the cache adds. */
export function jobKey({
  format,
  route,
  buildInput,
  inputs,
}: Pick<Job, 'format' | 'route' | 'buildInput' | 'inputs'>): string {
  const needs = route.needs.map((name) => inputs[name]?.identity);
  return digest(
    JSON.stringify([format.name, route.options, route.tool, route.via, buildInput.digest, needs]),
  );
}

/** Where a job's file is left. A converter tells a file's format by its suffix. */
export function artifactPath({ folder, format }: Pick<Job, 'folder' | 'format'>): string {
  return join(folder, `${format.name}${format.suffix}`);
}

/** Puts the cached copy of a job's file in its folder, if there is one that still holds. */
export async function restoreArtifact(cache: Cache, job: Job): Promise<Finished | undefined> {
  if (job.uncached) return undefined;
  const cached = await cache.getValue<CachedJob>('pieces', jobKey(job));
  if (!cached || cached.environment !== (await environmentOf(job, cached))) return undefined;
  const content = await cache.get('artifacts', cached.sha256);
  if (!content) return undefined;
  await writeFile(artifactPath(job), content);
  return finished(job, cached, content.length);
}

/** Describes the file that a job has just made, and caches it. */
export async function cacheArtifact(cache: Cache, job: Job, rendering: Rendering): Promise<Finished> {
  const content = await readFile(artifactPath(job));
  const cached: CachedJob = {
    ...rendering,
    sha256: digest(content),
    environment: await environmentOf(job, rendering),
  };
  if (!job.uncached && !rendering.rendered.uncacheable) {
    cache.set('artifacts', cached.sha256, content, cached.sha256);
    cache.setValue('pieces', jobKey(job), cached);
  }
  return finished(job, cached, content.length);
}

/** The state of this machine, if the render consulted it. A cached file is valid only while that is the same. */
export async function environmentOf(
  { format }: Job,
  { rendered }: Pick<Rendering, 'rendered'>,
): Promise<string | undefined> {
  // A state that never recurs, so that neither the cache nor a queue's store serves the file again.
  if (rendered.uncacheable) return randomUUID();
  return rendered.usedEnvironment ? format.environment?.() : undefined;
}

export function contentIdentity({ sha256, rendered }: Pick<Artifact, 'sha256' | 'rendered'>): string {
  return digest(JSON.stringify([sha256, rendered]));
}

function finished(job: Job, { sha256, rendered, diagnostics }: CachedJob, bytes: number): Finished {
  const identity = job.route.tool ? jobKey(job) : contentIdentity({ sha256, rendered });
  return {
    artifact: { path: artifactPath(job), bytes, sha256, rendered, identity },
    diagnostics,
  };
}

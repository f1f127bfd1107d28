import { readFile, writeFile } from 'node:fs/promises';
import { artifactPath, contentIdentity, environmentOf, jobKey } from '../build/artifacts.js';
import type { JobEvent } from '../build/events.js';
import { formatNamed } from '../build/format-set.js';
import type { Artifact, Job } from '../build/job.js';
import { stopwatch } from '../build/stopwatch.js';
import type { Workshop } from '../build/workshop.js';
import { type Cache, releaseKey } from '../cache/cache.js';
import { Failure } from '../diagnostics/failure.js';
import { type JobRecord, type Payload, parseJson, type Reply, recordSchema } from './messages.js';
import { fetchAssets, type Parcel } from './parcel.js';
import type { Store } from './store/store.js';

export interface Premises {
  workshop: Workshop;
  store: Store;
  /** Keeps assets, so that each is fetched once. */
  cache: Cache;
  parcel(hash: string): Promise<Parcel>;
}

interface Commission extends Pick<Payload, 'edition' | 'format' | 'kfxVia'> {
  /** Asked only if the format has needs. */
  inputs(): Promise<Payload['inputs']>;
  /** When it was sent. The earlier goes first. */
  sentAt: number;
  emit(event: JobEvent): void;
}

/**
 * Leaves a job's file in the store, unless it is there already, so that to do it twice does no harm. The tool, the
 * options and every path are worked out here, and none is taken from the sender.
 */
export async function carryOut(commission: Commission, premises: Premises): Promise<Reply> {
  const { workshop, store, cache, parcel } = premises;
  const { kfxVia, sentAt, emit } = commission;
  const elapsed = stopwatch();
  const { formats } = workshop.set;
  const format = formatNamed(formats, commission.format);
  const { assets, ...edition } = await parcel(commission.edition);
  const route = await format.route({ settings: edition.settings, kfxVia });
  const given = route.needs.length > 0 ? await commission.inputs() : {};
  const built = { status: 'built', format: format.name, via: route.via } as const;

  return workshop.withFolder(async (folder) => {
    const inputs = route.needs.map((name): [string, Artifact] => {
      const file = given[name];
      if (!file) throw new Failure('dependency-failed', `It needs ${name}.`);
      const path = artifactPath({ folder, format: formatNamed(formats, name) });
      return [name, { ...file, path, bytes: 0, identity: contentIdentity(file) }];
    });
    const job: Job = {
      format,
      route,
      edition: { ...edition, assets: {} },
      inputs: Object.fromEntries(inputs),
      folder,
      uncached: true,
      priority: { book: sentAt, chain: () => route.cost },
      // A job that has been taken is always finished.
      signal: new AbortController().signal,
      emit,
    };
    const key = releaseKey(jobKey(job));
    const done = await recall(store, key, job);
    if (done) {
      const { file, diagnostics } = done;
      return { ...built, file, diagnostics, cached: true, attempts: 0, durationMs: elapsed() };
    }

    for (const [, { path, sha256 }] of inputs) await writeFile(path, await store.get(sha256));
    // A tool works from the files of its needs.
    if (!route.tool) job.edition.assets = await fetchAssets(store, cache, assets, folder);
    const outcome = await workshop.run(job);
    if (outcome.status !== 'built') return { attempts: 0, durationMs: 0, ...outcome, status: 'failed' };
    const { artifact, diagnostics, attempts, durationMs } = outcome;
    const file = {
      sha256: await store.put(await readFile(artifact.path)),
      rendered: { ...artifact.rendered },
    };
    // After the file, so that a record never promises what is not there.
    const record: JobRecord = { file, diagnostics, environment: await environmentOf(job, file) };
    await store.putRecord(key, JSON.stringify(record));
    return { ...built, file, diagnostics, cached: false, attempts, durationMs };
  });
}

/** The record of the same job, if it holds on this machine and its file is still whole. */
async function recall(store: Store, key: string, job: Job): Promise<JobRecord | undefined> {
  const record = parseJson(recordSchema, await store.getRecord(key));
  if (!record || record.environment !== (await environmentOf(job, record.file))) return undefined;
  return (await store.find(record.file.sha256)) && record;
}

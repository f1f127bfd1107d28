import { readFile, writeFile } from 'node:fs/promises';
import { artifactPath, contentIdentity, environmentOf, jobKey } from '../build/artifacts.js';
import { formatNamed } from '../build/format-set.js';
import type { Artifact, Job } from '../build/job.js';
import type { Runtime } from '../build/runtime.js';
import type { JobEvent } from '../build/submission.js';
import { stopwatch } from '../build/timing.js';
import { releaseKey } from '../cache/cache.js';
import { Failure } from '../diagnostics/failure.js';
import { withTemporaryFolder } from '../disk/temporary.js';
import type { RouteChoices } from '../formats/choices.js';
import { type JobRecord, type JobReply, type Payload, parseJson, recordSchema } from './messages.js';
import type { Storage } from './storage/storage.js';
import { fetchAssets, type StoredInput } from './stored-input.js';

export interface WorkerContext {
  runtime: Runtime;
  storage: Storage;
  fetchInput(hash: string): Promise<StoredInput>;
  /** Whether the client has given up the job with this id. */
  isWithdrawn(id: string): Promise<boolean>;
}

interface JobRequest extends Pick<Payload, 'edition' | 'format'>, Pick<Job, 'refusal'> {
  choices: RouteChoices;
  /** Asked only if the format has needs. */
  inputs(): Promise<Payload['inputs']>;
  /** When it was sent. The earlier goes first. */
  sentAt: number;
  emit(event: JobEvent): void;
}

/**
 * Leaves a job's file in the storage, unless it is there already, so a job can safely be delivered twice. The tool, the
 * options and every path are worked out here, and none is taken from the sender.
 */
export async function runJob(request: JobRequest, context: WorkerContext): Promise<JobReply> {
  const { runtime, storage, fetchInput } = context;
  const { choices, sentAt, refusal, emit } = request;
  const elapsed = stopwatch();
  const { formats } = runtime.set;
  const format = formatNamed(formats, request.format);
  const { assets, ...input } = await fetchInput(request.edition);
  const route = await format.route({ ...choices, settings: input.settings });
  const given = route.needs.length > 0 ? await request.inputs() : {};
  const built = { status: 'built', format: format.name, via: route.via } as const;

  return withTemporaryFolder(async (folder) => {
    const inputs = route.needs.map((name): [string, Artifact] => {
      const file = given[name];
      if (!file) throw new Failure('dependency-failed', `It needs ${name}.`);
      const path = artifactPath({ folder, format: formatNamed(formats, name) });
      return [name, { ...file, path, bytes: 0, identity: contentIdentity(file) }];
    });
    const job: Job = {
      format,
      route,
      buildInput: { ...input, assets: {} },
      inputs: Object.fromEntries(inputs),
      folder,
      uncached: true,
      refusal,
      priority: { book: sentAt, chain: () => route.cost },
      // A job that has been started is always finished.
      signal: new AbortController().signal,
      emit,
    };
    const key = releaseKey(jobKey(job));
    const done = await findRecord(storage, key, job);
    if (done) {
      const { file, diagnostics } = done;
      return { ...built, file, diagnostics, cached: true, attempts: 0, durationMs: elapsed() };
    }

    for (const [, { path, sha256 }] of inputs) await writeFile(path, await storage.get(sha256));
    // An outside program reads only the files of the formats that it needs, and none of the book's assets.
    if (!route.tool) job.buildInput.assets = await fetchAssets(storage, runtime.cache, assets, folder);
    const result = await runtime.executor.run(job);
    runtime.upkeep.tidyIfDue();
    if (result.status !== 'built') return { attempts: 0, durationMs: 0, ...result, status: 'failed' };
    const { artifact, diagnostics, attempts, durationMs } = result;
    const file = {
      sha256: await storage.put(await readFile(artifact.path)),
      rendered: { ...artifact.rendered },
    };
    // After the file, so that a record never names a file that is missing.
    const record: JobRecord = { file, diagnostics, environment: await environmentOf(job, file) };
    if (!artifact.rendered.uncacheable) await storage.putRecord(key, JSON.stringify(record));
    return { ...built, file, diagnostics, cached: false, attempts, durationMs };
  });
}

/** The record of the same job, if it holds on this machine and its file is still whole. */
async function findRecord(storage: Storage, key: string, job: Job): Promise<JobRecord | undefined> {
  const record = parseJson(recordSchema, await storage.getRecord(key));
  if (!record || record.environment !== (await environmentOf(job, record.file))) return undefined;
  return (await storage.find(record.file.sha256)) && record;
}

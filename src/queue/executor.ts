import { writeFile } from 'node:fs/promises';
import { artifactPath } from '../build/artifacts.js';
import type { BuildInput } from '../build/build-input.js';
import { CANCELLED, faultOf } from '../build/errors.js';
import { type BookJobs, type Job, type JobResult, notStarted } from '../build/job.js';
import { chainCost, type PlannedJob } from '../build/plan.js';
import { emitFor, schedule } from '../build/schedule.js';
import { unlessAborted } from '../build/timing.js';
import type { Failure } from '../diagnostics/failure.js';
import type { Format } from '../formats/format.js';
import { release } from '../installation.js';
import type { Dispatcher, SentJob } from './dispatcher.js';
import type { Fleet } from './fleet.js';
import { type RemoteRoute, remoteRoute } from './lanes.js';
import { type JobReply, PAYLOAD_VERSION } from './messages.js';
import type { Storage } from './storage/storage.js';
import { storeInput } from './stored-input.js';

const LOOK_EVERY_MS = 250;

export interface ClientContext {
  formats: readonly Format[];
  storage: Storage;
  fleet: Fleet;
  dispatcher: Dispatcher;
  /** Turns an error that Redis gave into a message for the user. */
  redisFailure(thrown: unknown): Failure;
  /** Takes a finished or cancelled book's jobs out of Redis, in the background. */
  withdraw(sentJobs: SentJob[]): void;
}

type Routed = PlannedJob & { route: RemoteRoute };

/** Has workers do a book's jobs. They settle through the same schedule as a local build's, so the results agree. */
export async function executeOnQueue(jobs: BookJobs, context: ClientContext): Promise<void> {
  const { storage, fleet, dispatcher } = context;
  const { signal } = jobs;
  const sentJobs = new Map<PlannedJob, SentJob>();
  const allSent: SentJob[] = [];
  const stored = new Map<BuildInput, Promise<string>>();

  /** A job has one parent in BullMQ. So the flow takes the longest line from `first`, and the others follow it later. */
  function flowFrom(first: PlannedJob): Routed[] {
    const [next] = [...first.dependents]
      .filter((planned) => 'route' in planned && planned.route.needs.length === 1)
      .sort((a, b) => chainCost(b) - chainCost(a));
    return [first as Routed, ...(next ? flowFrom(next) : [])];
  }

  function hashOfInput({ format }: PlannedJob): Promise<string> {
    const input = jobs.inputFor(format);
    const hash = stored.get(input) ?? storeInput(storage, input);
    stored.set(input, hash);
    return hash;
  }

  async function send(first: PlannedJob, job: Job): Promise<void> {
    const chain = await Promise.all(
      flowFrom(first).map(async (planned) => ({
        planned,
        hash: await unlessAborted(hashOfInput(planned), signal),
      })),
    );
    const made = Object.entries(job.inputs).map(([name, { sha256, rendered }]) => [
      name,
      { sha256, rendered },
    ]);
    const flow = dispatcher.send(
      chain.map(({ planned, hash }) => ({
        lane: planned.route.lane,
        emit: (event) => emitFor(jobs, planned, event),
        payload: {
          version: PAYLOAD_VERSION,
          release,
          book: jobs.name,
          edition: hash,
          format: planned.format.name,
          ...planned.route.choices,
          inputs: planned === first ? Object.fromEntries(made) : {},
        },
      })),
    );
    allSent.push(...flow.sentJobs);
    for (const [index, sentJob] of flow.sentJobs.entries())
      sentJobs.set(chain[index]?.planned as PlannedJob, sentJob);
    const sent = flow.sent.catch((thrown) => Promise.reject(context.redisFailure(thrown)));
    await waitUnless(sent, signal, () => fleet.outage);
  }

  /** Sends the job again if Redis loses it, as in a restart without persistence. Otherwise the loop runs once. */
  async function replyTo(planned: PlannedJob, job: Job): Promise<JobReply> {
    for (;;) {
      const sentJob = sentJobs.get(planned);
      if (!sentJob) {
        await send(planned, job);
        continue;
      }
      const lack = () => fleet.lack(planned.format.name, ({ lanes }) => lanes.includes(sentJob.lane));
      const reply = await waitUnless(sentJob.reply, signal, lack);
      if (reply) return reply;
      sentJobs.delete(planned);
    }
  }

  async function run(job: Job, planned: PlannedJob): Promise<JobResult> {
    const reply = await replyTo(planned, job);
    if (reply.status !== 'built') return reply;
    const { format: _, file, ...made } = reply;
    const artifact = { ...file, path: artifactPath(job), bytes: 0, identity: file.sha256 };
    // A file that only other jobs need stays in the storage.
    if (!jobs.formats.includes(job.format)) return { ...made, artifact };
    const content = await unlessAborted(storage.get(file.sha256), signal);
    await writeFile(artifact.path, content);
    return { ...made, artifact: { ...artifact, bytes: content.length } };
  }

  try {
    await schedule(
      jobs,
      context.formats,
      (job, planned) =>
        run(job, planned).catch((thrown) => notStarted(signal.aborted ? CANCELLED : faultOf(thrown).error)),
      (format, request) => remoteRoute(fleet, format, request, signal),
    );
  } finally {
    context.withdraw(allSent);
  }
}

/** Waits for `work`, unless the signal aborts or `reasonToStop` gives a reason not to. */
async function waitUnless<Value>(
  work: Promise<Value>,
  signal: AbortSignal,
  reasonToStop: () => Failure | undefined,
): Promise<Value> {
  let timer: NodeJS.Timeout | undefined;
  const givenUp = new Promise<never>((_, reject) => {
    timer = setInterval(() => {
      const failure = reasonToStop();
      if (failure) reject(failure);
    }, LOOK_EVERY_MS);
  });
  return unlessAborted(Promise.race([work, givenUp]), signal).finally(() => clearInterval(timer));
}

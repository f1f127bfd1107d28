import type { Job as QueuedJob } from 'bullmq';
import pLimit from 'p-limit';
import { CANCELLED, faultOf } from '../build/errors.js';
import { notStarted } from '../build/job.js';
import type { JobEvent } from '../build/submission.js';
import { Failure, type FormatError } from '../diagnostics/failure.js';
import { choicesFor } from '../formats/route-options.js';
import { release } from '../installation.js';
import {
  type JobReply,
  PAYLOAD_VERSION,
  type Payload,
  payloadSchema,
  type Returned,
  returnedSchema,
} from './messages.js';
import { runJob, type WorkerContext } from './run-job.js';
import { StorageFault } from './storage/storage.js';

/** A call to Redis for each event would be a good part of the cost of a short job. */
const GATHER_MS = 250;

/** A job is started again this often after its worker dies. Then it is taken to be the cause, and fails. */
const MOST_TAKEOVERS = 2;

const WORKER_LOST: FormatError = { code: 'crash', message: 'Its worker was lost.' };
const KILLS_WORKERS: FormatError = {
  code: 'crash',
  message: `${MOST_TAKEOVERS + 1} workers were lost while making it.`,
  hint: "See the workers' logs. If their machines ran out of memory, lower their --jobs or --max-memory.",
};

/** A dead worker's jobs are taken over one at a time, so that the one which kills workers is the only one to fail. */
const oneAtATime = pLimit(1);

export type WorkerEvent = { job: string; book?: string; format?: string } & (
  | JobEvent
  | { type: 'settled'; result: JobReply }
);

/** Does a job that came off a queue. It rejects only to have BullMQ offer the job again. */
export async function processJob(
  queued: QueuedJob,
  context: WorkerContext,
  onEvent: (event: WorkerEvent) => void,
): Promise<Returned> {
  let about: Omit<WorkerEvent, 'type'> = { job: queued.id ?? '' };
  const send = (events: JobEvent[]) => queued.updateProgress(events).catch(() => {});
  const batcher = openEventBatcher(send);
  const emit = (event: JobEvent) => {
    onEvent({ ...event, ...about });
    batcher.add(event);
  };
  let result: JobReply;
  try {
    const payload = parsePayload(queued.data, context);
    about = { ...about, book: payload.book, format: payload.format };
    const inputs = async () => ({ ...payload.inputs, ...(await childrenOf(queued)) });
    const choices = choicesFor(context.runtime.set.formats, payload);
    const refusal = async () => {
      if (!(await context.isWithdrawn(about.job))) return undefined;
      // No client is left to remove it.
      queued.opts.removeOnComplete = true;
      return CANCELLED;
    };
    const work = () =>
      runJob({ ...payload, choices, inputs, sentAt: queued.timestamp, refusal, emit }, context);
    result = await (queued.stalledCounter > 0 ? oneAtATime(takeOver, queued, payload, emit, work) : work());
  } catch (thrown) {
    const { error, stack } = faultOf(thrown);
    const retrying = thrown instanceof StorageFault && queued.attemptsMade + 1 < (queued.opts.attempts ?? 1);
    if (retrying || stack) emit({ type: 'fault', error, retrying, stack });
    if (retrying) {
      await send(batcher.drain());
      throw thrown;
    }
    result = notStarted(error);
  }
  onEvent({ type: 'settled', ...about, result });
  return { reply: result, events: batcher.drain() };
}

function parsePayload(data: unknown, { runtime }: WorkerContext): Payload {
  const { data: payload, error } = payloadSchema.safeParse(data);
  if (!payload) {
    const field = error.issues[0]?.path[0];
    const flaw = field === undefined ? '' : `: see its field ${String(field)}`;
    throw new Failure('input', `The job is not a valid payload of version ${PAYLOAD_VERSION}${flaw}.`);
  }
  if (payload.release.fingerprint !== release.fingerprint) {
    const message = `The job is from another release of Codexis (${payload.release.version}) than its worker's.`;
    throw new Failure('input', message, 'Build the book again, with the release that the workers run.');
  }
  if (!runtime.set.formats.some(({ name }) => name === payload.format)) {
    throw new Failure('input', `The job asks for an unknown format, ${payload.format}.`);
  }
  return payload;
}

async function childrenOf(queued: QueuedJob): Promise<Payload['inputs']> {
  const replies = Object.values(await queued.getChildrenValues()).map(
    (value) => returnedSchema.safeParse(value).data?.reply,
  );
  return Object.fromEntries(
    replies.flatMap((reply) => (reply?.status === 'built' ? [[reply.format, reply.file]] : [])),
  );
}

async function takeOver(
  queued: QueuedJob,
  payload: Payload,
  emit: (event: JobEvent) => void,
  work: () => Promise<JobReply>,
): Promise<JobReply> {
  const { takeovers = 0 } = payload;
  if (takeovers >= MOST_TAKEOVERS) return { ...notStarted(KILLS_WORKERS), attempts: takeovers + 1 };
  await queued.updateData({ ...payload, takeovers: takeovers + 1 });
  emit({ type: 'fault', error: WORKER_LOST, retrying: true });
  try {
    const reply = await work();
    return { ...reply, attempts: reply.attempts && reply.attempts + takeovers + 1 };
  } catch (thrown) {
    // This worker did not die, so the takeover does not count.
    await queued.updateData(payload);
    throw thrown;
  }
}

interface EventBatcher {
  add(event: JobEvent): void;
  /** Gives the events that have not been sent, and cancels their sending. */
  drain(): JobEvent[];
}

/** Sends a job's events in batches. */
function openEventBatcher(send: (events: JobEvent[]) => void): EventBatcher {
  const gathered: JobEvent[] = [];
  let timer: NodeJS.Timeout | undefined;
  function drain(): JobEvent[] {
    clearTimeout(timer);
    return gathered.splice(0);
  }
  return {
    add(event) {
      if (gathered.push(event) === 1) timer = setTimeout(() => send(drain()), GATHER_MS);
    },
    drain,
  };
}

import type { Job as QueuedJob } from 'bullmq';
import pLimit from 'p-limit';
import { faultOf } from '../build/errors.js';
import type { JobEvent } from '../build/events.js';
import { refused } from '../build/job.js';
import { Failure, type FormatError } from '../diagnostics/failure.js';
import { release } from '../installation.js';
import { openBulletin } from './bulletin.js';
import { carryOut, type Premises } from './carry-out.js';
import {
  PAYLOAD_VERSION,
  type Payload,
  payloadSchema,
  type Reply,
  type Returned,
  returnedSchema,
} from './messages.js';
import { StoreFault } from './store/store.js';

/** A job that loses this many workers more, after its first, is blamed for it. */
const MOST_TAKEOVERS = 2;

const WORKER_LOST: FormatError = { code: 'crash', message: 'Its worker was lost.' };
const KILLS_WORKERS: FormatError = {
  code: 'crash',
  message: `${MOST_TAKEOVERS + 1} workers were lost while making it.`,
  hint: "See the workers' logs. If their machines ran out of memory, lower their --jobs or --max-memory.",
};

/** A worker's death strands all its jobs. They are taken over one at a time, so that it is not held against them all. */
const quarantine = pLimit(1);

export type WorkEvent = { job: string; book?: string; format?: string } & (
  | JobEvent
  | { type: 'settled'; result: Reply }
);

/** Does a job that came off a queue. It rejects only to have BullMQ offer the job again. */
export async function take(
  queued: QueuedJob,
  premises: Premises,
  onEvent: (event: WorkEvent) => void,
): Promise<Returned> {
  let about: Omit<WorkEvent, 'type'> = { job: queued.id ?? '' };
  const send = (events: JobEvent[]) => queued.updateProgress(events).catch(() => {});
  const bulletin = openBulletin(send);
  const emit = (event: JobEvent) => {
    onEvent({ ...event, ...about });
    bulletin.add(event);
  };
  let result: Reply;
  try {
    const payload = opened(queued.data, premises);
    about = { ...about, book: payload.book, format: payload.format };
    const inputs = async () => ({ ...payload.inputs, ...(await childrenOf(queued)) });
    const work = () => carryOut({ ...payload, inputs, sentAt: queued.timestamp, emit }, premises);
    result = await (queued.stalledCounter > 0 ? quarantine(takeOver, queued, payload, emit, work) : work());
  } catch (thrown) {
    const { error, stack } = faultOf(thrown);
    const retrying = thrown instanceof StoreFault && queued.attemptsMade + 1 < (queued.opts.attempts ?? 1);
    if (retrying || stack) emit({ type: 'fault', error, retrying, stack });
    if (retrying) {
      await send(bulletin.drain());
      throw thrown;
    }
    result = refused(error);
  }
  onEvent({ type: 'settled', ...about, result });
  return { reply: result, events: bulletin.drain() };
}

function opened(data: unknown, { workshop }: Premises): Payload {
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
  if (!workshop.set.formats.some(({ name }) => name === payload.format)) {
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
  work: () => Promise<Reply>,
): Promise<Reply> {
  const { takeovers = 0 } = payload;
  if (takeovers >= MOST_TAKEOVERS) return { ...refused(KILLS_WORKERS), attempts: takeovers + 1 };
  await queued.updateData({ ...payload, takeovers: takeovers + 1 });
  emit({ type: 'fault', error: WORKER_LOST, retrying: true });
  try {
    const reply = await work();
    return { ...reply, attempts: reply.attempts && reply.attempts + takeovers + 1 };
  } catch (thrown) {
    // This worker lived.
    await queued.updateData(payload);
    throw thrown;
  }
}

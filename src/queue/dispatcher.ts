import { randomUUID } from 'node:crypto';
import { type FlowJob, FlowProducer, Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import { notStarted } from '../build/job.js';
import type { JobEvent } from '../build/submission.js';
import { bullOptions } from './connections.js';
import { FINISHED_KEPT_SECONDS, markWithdrawn } from './expiry.js';
import { queueName } from './lanes.js';
import { eventsSchema, type JobReply, type Payload, returnedSchema } from './messages.js';

/** An event can be missed, so jobs are also looked up now and then. */
const LOOK_EVERY_MS = 3000;

const JOB_OPTIONS = {
  // For a worker that cannot reach the storage. A failure to render is retried by the worker's own supervisor.
  attempts: 4,
  backoff: { type: 'exponential', delay: 500 },
  removeOnComplete: { age: FINISHED_KEPT_SECONDS },
  removeOnFail: { age: FINISHED_KEPT_SECONDS },
};

interface JobToSend {
  lane: string;
  payload: Payload;
  emit(event: JobEvent): void;
}

/** A job in Redis. */
export interface SentJob {
  id: string;
  lane: string;
  /** Undefined if Redis has lost the job. */
  reply: Promise<JobReply | undefined>;
}

interface Awaited extends JobToSend {
  /** Redis has accepted the job, so if it is missing from now on, it was lost. */
  sent: boolean;
  answer(reply: JobReply | undefined): void;
}

/** Puts jobs on their queues, and listens for their results. */
export class Dispatcher {
  readonly #flows: FlowProducer;
  readonly #lanes = new Map<string, { queue: Queue; events: QueueEvents }>();
  readonly #awaited = new Map<string, Awaited>();
  readonly #timer = setInterval(() => this.#lookUp(), LOOK_EVERY_MS);
  #looking = false;

  /** Events are heard from the server's time `since`, so none is missed while a listener connects. */
  constructor(
    private readonly redis: Redis,
    private readonly since: number,
    private readonly isolated: boolean,
  ) {
    this.#flows = new FlowProducer(bullOptions(redis));
  }

  /** Sends one flow, in which each job waits for the one before it. */
  send(chain: JobToSend[]): { sentJobs: SentJob[]; sent: Promise<void> } {
    const sentJobs = chain.map((job) => this.#expect(job));
    let flow: FlowJob | undefined;
    for (const [index, { lane, payload }] of chain.entries()) {
      flow = {
        name: payload.format,
        queueName: queueName(lane, this.isolated),
        data: payload,
        opts: { ...JOB_OPTIONS, jobId: sentJobs[index]?.id, ignoreDependencyOnFailure: true },
        children: flow && [flow],
      };
    }
    const sent = Promise.resolve(flow && this.#flows.add(flow)).then(() => {
      for (const awaited of sentJobs.map(({ id }) => this.#awaited.get(id))) if (awaited) awaited.sent = true;
    });
    return { sentJobs, sent };
  }

  /** Takes jobs out of Redis, finished or not. One that a worker holds is marked, so that it is not started. */
  async withdraw(sentJobs: SentJob[]): Promise<void> {
    for (const { id } of sentJobs) this.#awaited.delete(id);
    // Parents first, since removing a child lets its parent start.
    const removals = sentJobs.toReversed().map(async ({ id, lane }) => {
      const removed = await this.#lane(lane).queue.remove(id, { removeChildren: false });
      if (!removed) await markWithdrawn(this.redis, id);
    });
    await Promise.allSettled(removals);
  }

  /** It waits for nothing, since Redis may be gone. */
  close(): void {
    clearInterval(this.#timer);
    for (const { events } of this.#lanes.values()) events.close().catch(() => {});
  }

  #expect(job: JobToSend): SentJob {
    const { lane } = job;
    const id = randomUUID();
    this.#lane(lane);
    const reply = new Promise<JobReply | undefined>((answer) => {
      this.#awaited.set(id, { ...job, sent: false, answer });
    });
    return { id, lane, reply };
  }

  #lane(lane: string): { queue: Queue; events: QueueEvents } {
    const open = this.#lanes.get(lane);
    if (open) return open;
    const options = bullOptions(this.redis);
    const queue = new Queue(queueName(lane, this.isolated), options);
    const events = new QueueEvents(queueName(lane, this.isolated), {
      ...options,
      lastEventId: `${this.since - 1}-0`,
    });
    // The fleet reports trouble with Redis.
    queue.on('error', () => {});
    events.on('error', () => {});
    events.on('completed', ({ jobId, returnvalue }) => this.#complete(jobId, returnvalue));
    events.on('failed', ({ jobId, failedReason }) => this.#answer(jobId, abandoned(failedReason)));
    events.on('progress', ({ jobId, data }) => {
      const awaited = this.#awaited.get(jobId);
      if (awaited) for (const event of eventsSchema.safeParse(data).data ?? []) awaited.emit(event);
    });
    this.#lanes.set(lane, { queue, events });
    return { queue, events };
  }

  #complete(id: string, value: unknown): void {
    const awaited = this.#awaited.get(id);
    if (!awaited) return;
    const returned = returnedSchema.safeParse(value).data;
    for (const event of returned?.events ?? []) awaited.emit(event);
    this.#answer(id, returned?.reply ?? abandoned("its worker's reply is not valid"));
  }

  #answer(id: string, reply: JobReply | undefined): void {
    this.#awaited.get(id)?.answer(reply);
    this.#awaited.delete(id);
  }

  async #lookUp(): Promise<void> {
    if (this.#looking) return;
    this.#looking = true;
    const looks = [...this.#awaited].map(async ([id, { lane, sent }]) => {
      if (!sent) return;
      const job = await this.#lane(lane).queue.getJob(id);
      if (!job) this.#answer(id, undefined);
      else if (job.returnvalue) this.#complete(id, job.returnvalue);
      else if (job.finishedOn) this.#answer(id, abandoned(job.failedReason));
    });
    await Promise.allSettled(looks);
    this.#looking = false;
  }
}

function abandoned(reason: string | undefined): JobReply {
  return notStarted({ code: 'crash', message: `The queue gave the job up: ${reason}.` });
}

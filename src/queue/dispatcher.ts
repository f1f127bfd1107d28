import { randomUUID } from 'node:crypto';
import { type FlowJob, FlowProducer, Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import type { JobEvent } from '../build/events.js';
import { refused } from '../build/job.js';
import { FINISHED_KEPT_SECONDS } from './expiry.js';
import { queueName } from './lanes.js';
import { eventsSchema, type Payload, type Reply, returnedSchema } from './messages.js';
import { PREFIX } from './redis.js';

/** An event can be missed, so jobs are also looked up now and then. */
const LOOK_EVERY_MS = 3000;

const JOB_OPTIONS = {
  // For a worker that cannot reach the store. A failure to render is retried by the worker's own supervisor.
  attempts: 4,
  backoff: { type: 'exponential', delay: 500 },
  removeOnComplete: { age: FINISHED_KEPT_SECONDS },
  removeOnFail: { age: FINISHED_KEPT_SECONDS },
};

interface Assignment {
  lane: string;
  payload: Payload;
  emit(event: JobEvent): void;
}

/** A job in Redis. */
export interface Ticket {
  id: string;
  lane: string;
  /** Undefined if Redis has lost the job. */
  reply: Promise<Reply | undefined>;
}

interface Awaited extends Assignment {
  /** Redis has taken it, so that its absence means something. */
  sent: boolean;
  answer(reply: Reply | undefined): void;
}

/** Puts jobs on their queues, and hears what becomes of them. */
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
  ) {
    this.#flows = new FlowProducer({ connection: redis, prefix: PREFIX });
  }

  /** Sends one flow, in which each job waits for the one before it. Gives a ticket for each. */
  send(chain: Assignment[]): { tickets: Ticket[]; sent: Promise<void> } {
    const tickets = chain.map((assignment) => this.#expect(assignment));
    let flow: FlowJob | undefined;
    for (const [index, { lane, payload }] of chain.entries()) {
      flow = {
        name: payload.format,
        queueName: queueName(lane),
        data: payload,
        opts: { ...JOB_OPTIONS, jobId: tickets[index]?.id, ignoreDependencyOnFailure: true },
        children: flow && [flow],
      };
    }
    const sent = Promise.resolve(flow && this.#flows.add(flow)).then(() => {
      for (const awaited of tickets.map(({ id }) => this.#awaited.get(id))) if (awaited) awaited.sent = true;
    });
    return { tickets, sent };
  }

  /** Takes jobs out of Redis, finished or not. One that is running is left to finish, and to expire. */
  async withdraw(tickets: Ticket[]): Promise<void> {
    for (const { id } of tickets) this.#awaited.delete(id);
    // Parents first, since the removal of a child sets its parent free.
    const removals = tickets
      .toReversed()
      .map(({ id, lane }) => this.#lane(lane).queue.remove(id, { removeChildren: false }));
    await Promise.allSettled(removals);
  }

  /** It waits for nothing, since Redis may be gone. */
  close(): void {
    clearInterval(this.#timer);
    for (const { events } of this.#lanes.values()) events.close().catch(() => {});
  }

  #expect(assignment: Assignment): Ticket {
    const { lane } = assignment;
    const id = randomUUID();
    this.#lane(lane);
    const reply = new Promise<Reply | undefined>((answer) => {
      this.#awaited.set(id, { ...assignment, sent: false, answer });
    });
    return { id, lane, reply };
  }

  #lane(lane: string): { queue: Queue; events: QueueEvents } {
    const open = this.#lanes.get(lane);
    if (open) return open;
    const options = { connection: this.redis, prefix: PREFIX };
    const queue = new Queue(queueName(lane), options);
    const events = new QueueEvents(queueName(lane), { ...options, lastEventId: `${this.since - 1}-0` });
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

  #answer(id: string, reply: Reply | undefined): void {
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

function abandoned(reason: string | undefined): Reply {
  return refused({ code: 'crash', message: `The queue gave the job up: ${reason}.` });
}

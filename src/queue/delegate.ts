import { writeFile } from 'node:fs/promises';
import { unlessAborted } from '../build/abort.js';
import { artifactPath } from '../build/artifacts.js';
import { CANCELLED, faultOf } from '../build/errors.js';
import { type Job, type Order, type Outcome, refused } from '../build/job.js';
import { chainCost, type Step } from '../build/plan.js';
import { emitFor, schedule } from '../build/schedule.js';
import type { Failure } from '../diagnostics/failure.js';
import type { Format } from '../formats/format.js';
import { release } from '../installation.js';
import type { Dispatcher, Ticket } from './dispatcher.js';
import type { Fleet } from './fleet.js';
import { PAYLOAD_VERSION, type Reply } from './messages.js';
import { sendEdition } from './parcel.js';
import { type RemoteRoute, remoteRoute } from './remote-route.js';
import type { Store } from './store/store.js';

const LOOK_EVERY_MS = 250;

export interface Agency {
  formats: readonly Format[];
  store: Store;
  fleet: Fleet;
  dispatcher: Dispatcher;
  /** Words an error that Redis gave. */
  blame(thrown: unknown): Failure;
  /** Takes the tickets of an order that is over. */
  release(tickets: Ticket[]): void;
}

type Routed = Step & { route: RemoteRoute };

/** Has workers do an order's jobs. They settle through the same schedule as a local build's, so the results agree. */
export async function delegate(order: Order, agency: Agency): Promise<void> {
  const { store, fleet, dispatcher } = agency;
  const { signal } = order;
  const tickets = new Map<Step, Ticket>();
  const issued: Ticket[] = [];
  let sending: Promise<string> | undefined;

  /** A job has one parent in BullMQ. So the flow takes the longest line from `first`, and the others follow it later. */
  function flowFrom(first: Step): Routed[] {
    const [next] = [...first.dependents]
      .filter((step) => 'route' in step && step.route.needs.length === 1)
      .sort((a, b) => chainCost(b) - chainCost(a));
    return [first as Routed, ...(next ? flowFrom(next) : [])];
  }

  async function send(first: Step, job: Job): Promise<void> {
    sending ??= sendEdition(store, order.edition);
    const edition = await unlessAborted(sending, signal);
    const steps = flowFrom(first);
    const made = Object.entries(job.inputs).map(([name, { sha256, rendered }]) => [
      name,
      { sha256, rendered },
    ]);
    const flow = dispatcher.send(
      steps.map((step) => ({
        lane: step.route.lane,
        emit: (event) => emitFor(order, step, event),
        payload: {
          version: PAYLOAD_VERSION,
          release,
          book: order.name,
          edition,
          format: step.format.name,
          kfxVia: step.route.kfxVia,
          inputs: step === first ? Object.fromEntries(made) : {},
        },
      })),
    );
    issued.push(...flow.tickets);
    for (const [index, ticket] of flow.tickets.entries()) tickets.set(steps[index] as Step, ticket);
    const sent = flow.sent.catch((thrown) => Promise.reject(agency.blame(thrown)));
    await whileHopeful(sent, signal, () => fleet.outage);
  }

  /** It goes round again only when Redis has lost the job, as it does in a restart without persistence. */
  async function replyTo(step: Step, job: Job): Promise<Reply> {
    for (;;) {
      const ticket = tickets.get(step);
      if (!ticket) {
        await send(step, job);
        continue;
      }
      const lack = () => fleet.lack(step.format.name, ({ lanes }) => lanes.includes(ticket.lane));
      const reply = await whileHopeful(ticket.reply, signal, lack);
      if (reply) return reply;
      tickets.delete(step);
    }
  }

  async function run(job: Job, step: Step): Promise<Outcome> {
    const reply = await replyTo(step, job);
    if (reply.status !== 'built') return reply;
    const { format: _, file, ...made } = reply;
    const artifact = { ...file, path: artifactPath(job), bytes: 0, identity: file.sha256 };
    // A file that only other jobs need stays in the store.
    if (!order.formats.includes(job.format)) return { ...made, artifact };
    const content = await unlessAborted(store.get(file.sha256), signal);
    await writeFile(artifact.path, content);
    return { ...made, artifact: { ...artifact, bytes: content.length } };
  }

  try {
    await schedule(
      order,
      agency.formats,
      (job, step) =>
        run(job, step).catch((thrown) => refused(signal.aborted ? CANCELLED : faultOf(thrown).error)),
      (format, request) => remoteRoute(fleet, format, request, signal),
    );
  } finally {
    agency.release(issued);
  }
}

/** Waits for `work`, unless the signal aborts or `despair` gives a reason not to. */
async function whileHopeful<Value>(
  work: Promise<Value>,
  signal: AbortSignal,
  despair: () => Failure | undefined,
): Promise<Value> {
  let timer: NodeJS.Timeout | undefined;
  const givenUp = new Promise<never>((_, reject) => {
    timer = setInterval(() => {
      const failure = despair();
      if (failure) reject(failure);
    }, LOOK_EVERY_MS);
  });
  return unlessAborted(Promise.race([work, givenUp]), signal).finally(() => clearInterval(timer));
}

import type { Redis } from 'ioredis';
import { Failure } from '../diagnostics/failure.js';
import { release } from '../installation.js';
import type { RedisAddress } from './address.js';
import { redisFailure } from './connections.js';
import type { Capabilities } from './messages.js';
import { readRegistry, type WorkerRegistry } from './worker-registry.js';

/** Time is counted in ticks of a timer, so that the time for which a client was suspended does not count as waiting. */
const TICK_SECONDS = 0.25;
/** A shorter silence from Redis is not reported. */
const LEAST_OUTAGE_SECONDS = 4;

export interface FleetOptions {
  /** Seconds to wait for a worker, or for Redis to come back. */
  wait: number;
  /** Counts only the workers that run their jobs in containers. */
  isolate?: boolean;
  /** Called once each time that the client starts to wait for something. */
  onNotice(message: string): void;
}

interface Shortage {
  since: number;
  fills(worker: Capabilities): boolean;
}

/** A client's view of the workers, refreshed each second. It decides when to stop waiting for a worker or for Redis. */
export class Fleet {
  /** Seconds since the start. */
  #clock = 0;
  #heardAt = 0;
  #asking = false;
  #trouble: unknown;
  /** By error message. All books share them, so a batch waits once, and not once for each book. */
  readonly #shortages = new Map<string, Shortage>();
  readonly #timer = setInterval(() => this.#refresh(), TICK_SECONDS * 1000);

  constructor(
    private readonly redis: Redis,
    private readonly address: RedisAddress,
    private registry: WorkerRegistry,
    private readonly options: FleetOptions,
  ) {}

  get workers(): readonly Capabilities[] {
    return this.registry.workers.filter(({ isolates }) => isolates || !this.options.isolate);
  }

  /** Present once Redis has been out of reach for too long, and until it is back. */
  get outage(): Failure | undefined {
    if (this.#clock - this.#heardAt <= Math.max(LEAST_OUTAGE_SECONDS, this.options.wait)) return undefined;
    return redisFailure(this.address, this.#trouble ?? 'it stopped answering');
  }

  /** Why to give up on a format that needs a worker for which `fills` holds. Undefined while it is worth waiting. */
  lack(format: string, fills: Shortage['fills']): Failure | undefined {
    const { outage } = this;
    if (outage || this.workers.some(fills)) return outage;
    const { wait, onNotice } = this.options;
    const failure = this.workers.length === 0 ? this.#noWorker() : this.#noTool(format);
    const shortage = this.#shortages.get(failure.message) ?? {
      since: this.#clock,
      fills: this.workers.length === 0 ? () => true : fills,
    };
    if (wait > 0 && !this.#shortages.has(failure.message)) {
      onNotice(`${failure.message} Waiting up to ${wait} s for a worker to join.`);
    }
    this.#shortages.set(failure.message, shortage);
    return this.#clock - shortage.since >= wait ? failure : undefined;
  }

  close(): void {
    clearInterval(this.#timer);
  }

  async #refresh(): Promise<void> {
    this.#clock += TICK_SECONDS;
    const silence = this.#clock - this.#heardAt;
    if (silence === LEAST_OUTAGE_SECONDS) {
      this.options.onNotice(`Redis at ${this.address.shown} is not answering. Waiting for it.`);
    }
    // Once a second will do, unless a job is waiting for a worker.
    if (this.#asking || (silence < 1 && this.#shortages.size === 0)) return;
    this.#asking = true;
    try {
      this.registry = await readRegistry(this.redis);
      this.#heardAt = this.#clock;
      this.#trouble = undefined;
      for (const [reason, { fills }] of this.#shortages) {
        if (this.workers.some(fills)) this.#shortages.delete(reason);
      }
    } catch (thrown) {
      this.#trouble = thrown;
    }
    this.#asking = false;
  }

  #noWorker(): Failure {
    const { shown } = this.address;
    if (this.registry.workers.length > 0) {
      return new Failure('tool-missing', `No worker on ${shown} has --isolate.`, 'Start one that has.');
    }
    const others = [...new Set(this.registry.otherVersions)].sort();
    if (others.length === 0) {
      const hint = 'Start one with "codexis worker", and the same --queue and --artifacts.';
      return new Failure('tool-missing', `No worker is on ${shown}.`, hint);
    }
    const theirs = others.map((version) => (version === release.version ? 'another build of it' : version));
    return new Failure(
      'tool-missing',
      `No worker on ${shown} runs Codexis ${release.version}: they run ${theirs.join(' and ')}.`,
      'Install the same release on the client and the workers.',
    );
  }

  #noTool(format: string): Failure {
    const { message, hint } =
      this.workers.flatMap(({ lacks }) => lacks).find((lack) => lack.format === format)?.error ?? {};
    return new Failure(
      'tool-missing',
      `No worker can make ${format}: ${message ?? 'those that had the tool for it have left.'}`,
      hint && `On a worker: ${hint} Then restart it.`,
    );
  }
}

import type { Redis } from 'ioredis';
import { Failure } from '../diagnostics/failure.js';
import { release } from '../installation.js';
import type { RedisAddress } from './address.js';
import type { Advert } from './messages.js';
import { redisFailure } from './redis.js';
import { type Roster, readRoster } from './roster.js';

/** Time is counted in beats, so that a client that was suspended does not wake to find its patience spent. */
const BEAT_SECONDS = 0.25;
/** Redis is not called slow or lost for less. */
const LEAST_OUTAGE_SECONDS = 4;

export interface FleetOptions {
  /** Seconds to wait for a worker, or for Redis to come back. */
  patience: number;
  /** Hears what is being waited for, once each time. */
  onNotice(message: string): void;
}

interface Vacancy {
  since: number;
  fills(worker: Advert): boolean;
}

/** A client's view of the workers, kept fresh, and the judge of when waiting for them or for Redis is in vain. */
export class Fleet {
  /** In seconds, as are the times that are taken from it. */
  #clock = 0;
  #heardAt = 0;
  #asking = false;
  #trouble: unknown;
  /** By the reason given. They are shared, so that a batch waits once and not once a book. */
  readonly #vacancies = new Map<string, Vacancy>();
  readonly #timer = setInterval(() => this.#refresh(), BEAT_SECONDS * 1000);

  constructor(
    private readonly redis: Redis,
    private readonly address: RedisAddress,
    private roster: Roster,
    private readonly options: FleetOptions,
  ) {}

  get workers(): readonly Advert[] {
    return this.roster.workers;
  }

  /** Present once Redis has been out of reach for too long, and until it is back. */
  get outage(): Failure | undefined {
    if (this.#clock - this.#heardAt <= Math.max(LEAST_OUTAGE_SECONDS, this.options.patience))
      return undefined;
    return redisFailure(this.address, this.#trouble ?? 'it stopped answering');
  }

  /** Why to give up on a format that needs a worker for which `fills` holds. Undefined while there is hope. */
  lack(format: string, fills: Vacancy['fills']): Failure | undefined {
    const { outage } = this;
    if (outage || this.workers.some(fills)) return outage;
    const { patience, onNotice } = this.options;
    const failure = this.workers.length === 0 ? this.#noWorker() : this.#noTool(format);
    const vacancy = this.#vacancies.get(failure.message) ?? {
      since: this.#clock,
      fills: this.workers.length === 0 ? () => true : fills,
    };
    if (patience > 0 && !this.#vacancies.has(failure.message)) {
      onNotice(`${failure.message} Waiting up to ${patience} s for a worker to join.`);
    }
    this.#vacancies.set(failure.message, vacancy);
    return this.#clock - vacancy.since >= patience ? failure : undefined;
  }

  close(): void {
    clearInterval(this.#timer);
  }

  async #refresh(): Promise<void> {
    this.#clock += BEAT_SECONDS;
    const silence = this.#clock - this.#heardAt;
    if (silence === LEAST_OUTAGE_SECONDS) {
      this.options.onNotice(`Redis at ${this.address.shown} is not answering. Waiting for it.`);
    }
    // Once a second will do, unless a job is waiting for a worker.
    if (this.#asking || (silence < 1 && this.#vacancies.size === 0)) return;
    this.#asking = true;
    try {
      this.roster = await readRoster(this.redis);
      this.#heardAt = this.#clock;
      this.#trouble = undefined;
      for (const [reason, { fills }] of this.#vacancies) {
        if (this.workers.some(fills)) this.#vacancies.delete(reason);
      }
    } catch (thrown) {
      this.#trouble = thrown;
    }
    this.#asking = false;
  }

  #noWorker(): Failure {
    const { shown } = this.address;
    const others = [...new Set(this.roster.strangers)].sort();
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

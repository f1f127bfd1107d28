import type { JobEvent } from '../build/events.js';

/** A call to Redis for each event would be a good part of the cost of a short job. */
const GATHER_MS = 250;

interface Bulletin {
  add(event: JobEvent): void;
  /** Gives the events that have not been sent, and which now never will be. */
  drain(): JobEvent[];
}

/** Sends a job's events in batches. */
export function openBulletin(send: (events: JobEvent[]) => void): Bulletin {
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

import { resolve } from 'node:path';
import type { Level, LevelWithSilent, Logger } from 'pino';
import { reasonOf } from '../build/errors.js';
import type { BuildEvent } from '../build/submission.js';
import { UsageError } from './exit.js';

export interface LogFlags {
  logLevel?: LevelWithSilent;
  logFile?: string;
}

const DIAGNOSTIC_LEVELS = { error: 'error', warning: 'warn', info: 'info' } as const;

/** Undefined, with pino never loaded, when no log was asked for. */
export async function openLog({ logLevel, logFile }: LogFlags): Promise<Logger | undefined> {
  if (logLevel === 'silent' || (logLevel === undefined && logFile === undefined)) return undefined;
  const { default: pino } = await import('pino');
  try {
    // Resolved, since pino takes a name that is all digits for a file descriptor.
    const dest = logFile === undefined ? process.stderr.fd : resolve(logFile);
    const destination = pino.destination({ dest, mkdir: true, sync: true });
    // A log that fills its disk is no reason to abandon the books.
    destination.on('error', () => {});
    return pino({ level: logLevel ?? 'info' }, destination);
  } catch (thrown) {
    throw new UsageError(`Cannot write the log to ${logFile}: ${reasonOf(thrown)}.`);
  }
}

export function logEvent(log: Logger, event: BuildEvent): void {
  if (event.type === 'finished') {
    const { id, manuscript } = event;
    for (const found of event.result.diagnostics) {
      log[DIAGNOSTIC_LEVELS[found.severity]]({ type: 'diagnostic', id, manuscript, ...found }, found.message);
    }
  }
  log[levelOf(event)](event, event.type);
}

function levelOf(event: BuildEvent): Level {
  if (event.type === 'fault') return 'warn';
  return 'result' in event && event.result.status !== 'built' ? 'error' : 'info';
}

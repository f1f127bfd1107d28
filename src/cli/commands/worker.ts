import { once } from 'node:events';
import type { Level } from 'pino';
import { INSTALLED } from '../../build/format-set.js';
import type { BuilderOptions } from '../../build/options.js';
import { openRuntime } from '../../build/runtime.js';
import type { Capabilities } from '../../queue/messages.js';
import type { WorkerEvent } from '../../queue/process-job.js';
import { startWorker } from '../../queue/worker.js';
import { interruptible } from '../interruption.js';
import { type LogFlags, openLog } from '../log.js';
import { addressesOf, exitEvenIfBusy, type QueueFlags } from '../queue.js';
import { counted, duration, harmless } from '../text.js';

interface WorkerFlags extends QueueFlags, BuilderOptions, LogFlags {}

/** Works until it is told to stop. That is how a worker is meant to end, so it then returns 0. */
export async function worker(flags: WorkerFlags): Promise<number> {
  const addresses = addressesOf(flags);
  const log = await openLog(flags);
  const logsToStderr = log !== undefined && flags.logFile === undefined;
  const print = (line?: string) => line && !logsToStderr && process.stderr.write(`${harmless(line)}\n`);
  const say = (level: Level, type: string, message: string) => {
    log?.[level]({ type }, message);
    print(message);
  };

  await interruptible(async (signal) => {
    const stopped = once(signal, 'abort');
    const runtime = openRuntime(INSTALLED, flags);
    try {
      const { capabilities, close } = await startWorker(addresses, runtime, {
        onNotice: (message) => say('warn', 'notice', message),
        onEvent(event) {
          log?.[levelOf(event)](loggable(event), event.type);
          print(lineOf(event));
        },
      });
      say('info', 'ready', `Ready on ${addresses.redis.shown} for ${abilities(capabilities)}`);
      await stopped;
      say('info', 'stopping', 'Finishing the running jobs. A second signal abandons them to other workers.');
      await close();
    } finally {
      await runtime.close();
    }
    return 0;
  });
  exitEvenIfBusy();
  return 0;
}

function abilities({ jobs, isolates, lacks }: Capabilities): string {
  const lacking = lacks.filter(({ choices }) => Object.keys(choices).length === 0);
  const able = INSTALLED.formats
    .filter(({ name, internal }) => !internal && !lacking.some(({ format }) => format === name))
    .map(({ name }) => name);
  const reasons = [...new Set(lacking.map(({ error }) => error.message))];
  const caveat =
    lacking.length > 0 ? ` Not ${lacking.map(({ format }) => format).join(', ')}: ${reasons.join(' ')}` : '';
  return `${counted(jobs, 'job')} at once${isolates ? ', each in a container' : ''}: ${able.join(', ')}.${caveat}`;
}

function lineOf(event: WorkerEvent): string | undefined {
  const subject = event.format ? `${event.book}: ${event.format}` : `job ${event.job}`;
  if (event.type === 'fault' && event.retrying) return `${subject}: ${event.error.message} Trying again.`;
  if (event.type !== 'settled') return undefined;
  const { result } = event;
  if (result.status !== 'built') return `${subject}: failed: ${result.error.message} [${result.error.code}]`;
  return `${subject}: built (${result.cached ? 'cached' : duration(result.durationMs)})`;
}

function levelOf(event: WorkerEvent): Level {
  if (event.type === 'progress') return 'debug';
  if (event.type === 'fault') return 'warn';
  return event.type === 'settled' && event.result.status !== 'built' ? 'error' : 'info';
}

/** What a file's dependents need to know of it is long, and the client logs the diagnostics. */
function loggable(event: WorkerEvent): object {
  if (event.type !== 'settled' || event.result.status !== 'built') return event;
  const { status, file, via, cached, attempts, durationMs } = event.result;
  return { ...event, result: { status, sha256: file.sha256, via, cached, attempts, durationMs } };
}

import type { Command } from 'commander';
import { DEFAULTS, LIMIT_RULES, type Limits, QUEUE_WAIT_RULE } from '../build/options.js';
import { InvalidArgumentError, Option } from './commander.js';

const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'];

/** For a flag that takes a comma-separated list, and may be repeated. */
export function list(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(/[\s,]+/).filter(Boolean)];
}

export function nonEmpty(text: string): string {
  if (text === '') throw new InvalidArgumentError('It must not be empty.');
  return text;
}

export function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('It must be a whole number from 0 to 65535.');
}

const limit = (name: keyof Limits) => number(LIMIT_RULES[name]);

function number({ wanted, holds }: typeof QUEUE_WAIT_RULE): (text: string) => number {
  return (text) => {
    if (text.trim() === '' || !holds(Number(text))) throw new InvalidArgumentError(`It must be ${wanted}.`);
    return Number(text);
  };
}

/** Each `--filter` adds to the option `filters`. */
class FilterOption extends Option {
  constructor() {
    super('--filter <module>', 'an ES module that changes the book as it is read; may be repeated');
    this.argParser((path, earlier: string[] = []) => [...earlier, nonEmpty(path)]);
  }

  override attributeName(): string {
    return 'filters';
  }
}

export function readingFlags(command: Command): Command {
  return command
    .optionsGroup('Reading:')
    .option('--trim <size>', 'page size, such as 6x9, a5, letter or 148x210mm (default: 6x9)')
    .option('--theme <name>', 'one that "codexis themes" lists, or a .yaml file of your own')
    .option('--encoding <label>', 'encoding of the text files (default: utf-8)')
    .option('--root <dir>', 'the folder outside which nothing is read', nonEmpty)
    .option('--allow-remote', 'download http(s) images')
    .option('--draft', 'a missing image or include is a placeholder and a warning')
    .addOption(new FilterOption());
}

export function limitFlags(command: Command): Command {
  const { pdfJobs, timeout, retries, maxMemory } = DEFAULTS;
  return command
    .optionsGroup('Limits:')
    .option('-j, --jobs <n>', 'jobs at once (default: the cores)', limit('jobs'))
    .option('--pdf-jobs <n>', `PDF jobs at once (default: ${pdfJobs})`, limit('pdfJobs'))
    .option('--timeout <seconds>', `for each attempt (default: ${timeout})`, limit('timeout'))
    .option('--retries <n>', `after a crash or a passing fault (default: ${retries})`, limit('retries'))
    .option('--max-memory <MB>', `for each worker, resident (default: ${maxMemory})`, limit('maxMemory'));
}

export function cacheFolderFlags(command: Command): Command {
  return command
    .optionsGroup('Cache:')
    .option('--cache-dir <dir>', "(default: CODEXIS_CACHE_DIR, or in the user's cache folder)", nonEmpty)
    .addOption(
      new Option('--cache-size <MB>', `size limit (default: ${DEFAULTS.cacheSize})`)
        .env('CODEXIS_CACHE_SIZE')
        .argParser(limit('cacheSize')),
    );
}

export function cacheFlags(command: Command): Command {
  return cacheFolderFlags(command).option('--no-cache', 'neither read nor write the cache');
}

export function queueFlags(command: Command): Command {
  return command
    .optionsGroup('Queue:')
    .option('--queue <redis-url>', 'the Redis that holds the jobs, such as redis://host:6379')
    .option('--artifacts <store>', 'a folder or s3://bucket/prefix that every machine can reach', nonEmpty);
}

export function queueClientFlags(command: Command): Command {
  return queueFlags(command).option(
    '--queue-wait <seconds>',
    `for a worker to join, or Redis to come back (default: ${DEFAULTS.queueWait})`,
    number(QUEUE_WAIT_RULE),
  );
}

export function logFlags(command: Command): Command {
  return command
    .optionsGroup('Log:')
    .addOption(new Option('--log-level <level>', 'log JSON lines, to stderr by default').choices(LOG_LEVELS))
    .option('--log-file <path>', 'append the log to a file', nonEmpty);
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../..');
export const COMMAND = join(ROOT, 'bin/codexis.js');
export const corpus = (name) => join(ROOT, '../shared/corpus', name);
export const seconds = (value) => `${value.toPrecision(3)} s`;
export const megabytes = (value) => `${Math.round(value)} MB`;

const SAMPLE_MS = 20;

/** Runs a program to its end, and fails when it does. */
export async function run(program, args, options = {}) {
  const child = spawn(program, args, { stdio: ['ignore', 'ignore', 'pipe'], ...options });
  let errors = '';
  child.stderr.on('data', (chunk) => {
    errors = (errors + chunk).slice(-4000);
  });
  const [code] = await once(child, 'close');
  if (code !== 0) throw new Error(`${program} ${args.join(' ')} ended with ${code}:\n${errors}`);
}

/** Builds as a user would. Unless `cache` names one, the cache is new and empty, and the build fills it. */
export function build(folder, manuscript, formats, { cache, flags = [], command = COMMAND } = {}) {
  const cacheDir = cache ?? mkdtempSync(join(folder, 'cache-'));
  const args = ['build', manuscript, '--formats', formats, '--out', 'out', '--cache-dir', cacheDir, ...flags];
  return run(process.execPath, [command, ...args], { cwd: folder });
}

/** The seconds that `work` takes, and the share of the machine's cores that was busy meanwhile. */
export async function timed(work) {
  const idle = () => cpus().reduce((sum, { times }) => sum + times.idle, 0);
  const [start, idleBefore] = [performance.now(), idle()];
  await work();
  const elapsed = performance.now() - start;
  return { time: elapsed / 1000, busy: 1 - (idle() - idleBefore) / (elapsed * cpus().length) };
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** So many rounds, unless BENCH_ROUNDS allows fewer. */
export const roundsOf = (wanted) => Math.min(wanted, Number(process.env.BENCH_ROUNDS) || wanted);

/** The median seconds of each piece of work. They take turns, so that a slow spell of the machine touches all alike. */
export async function race(rounds, ...works) {
  const times = works.map(() => []);
  for (let round = 0; round < roundsOf(rounds); round++) {
    for (const [index, work] of works.entries()) times[index].push((await timed(work)).time);
  }
  return times.map(median);
}

/** Resident megabytes while `work` runs: the peak of all its processes together, and of the largest. */
export async function peakMemory(work, sampleMs = SAMPLE_MS) {
  const peak = { total: 0, largest: 0 };
  const timer = setInterval(() => {
    const statuses = descendants(process.pid).map((pid) => procFile(`${pid}/status`));
    const field = (name) =>
      statuses.map((status) => Number(status.match(`${name}:\\s*(\\d+)`)?.[1] ?? 0) / 1024);
    peak.total = Math.max(
      peak.total,
      field('VmRSS').reduce((sum, size) => sum + size, 0),
    );
    peak.largest = Math.max(peak.largest, ...field('VmHWM'));
  }, sampleMs);
  try {
    await work();
  } finally {
    clearInterval(timer);
  }
  return peak;
}

function descendants(root) {
  const pids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  const parents = pids.map((pid) => [
    Number(pid),
    Number(procFile(`${pid}/stat`).split(') ')[1]?.split(' ')[1]),
  ]);
  const under = (parent) =>
    parents.filter(([, of]) => of === parent).flatMap(([pid]) => [pid, ...under(pid)]);
  return under(root);
}

function procFile(path) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return ''; // The process ended between the listing and the read.
  }
}

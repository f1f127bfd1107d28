import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { limitsOf } from '../../src/build/options.js';
import { schedule } from '../../src/build/schedule.js';
import { Supervisor } from '../../src/build/supervisor.js';
import { Failure } from '../../src/diagnostics/failure.js';

// A backoff is one turn of the event loop here.
vi.mock('node:timers/promises', async (original) => {
  const timers = await original();
  return { ...timers, setTimeout: () => timers.setImmediate() };
});

const node = fc.record({
  needs: fc.array(fc.nat(), { maxLength: 3 }),
  pdf: fc.boolean(),
  cost: fc.nat(9),
  turns: fc.nat(4),
  routeTurns: fc.nat(2),
  missing: fc.nat(11).map((value) => value === 5),
  faults: fc.array(fc.constantFrom('crash', 'throw', 'tool-failed'), { maxLength: 2 }),
});

const scenario = fc.record({
  nodes: fc.array(node, { minLength: 1, maxLength: 9 }),
  books: fc.array(
    fc.record({ wanted: fc.array(fc.nat(), { minLength: 1 }), cancelAt: fc.option(fc.nat(20), { freq: 2 }) }),
    { minLength: 1, maxLength: 3 },
  ),
  limits: fc.record({
    jobs: fc.integer({ min: 1, max: 4 }),
    pdfJobs: fc.integer({ min: 1, max: 3 }),
    retries: fc.nat(2),
  }),
});

async function wait(turns) {
  for (let turn = 0; turn < turns; turn++) await nextTurn();
}

/** Each node needs only earlier ones, so the graph has no cycle. */
function formatsOf(nodes) {
  return nodes.map((node, index) => {
    const needs = index === 0 ? [] : [...new Set(node.needs.map((need) => `f${need % index}`))];
    const route = async () => {
      await wait(node.routeTurns);
      if (node.missing) throw new Failure('tool-missing', 'Missing.');
      return { needs, cost: node.cost };
    };
    return { ...node, name: `f${index}`, needs, route };
  });
}

function expectedStatus(format, formats, retries) {
  if (format.missing) return 'failed';
  const needs = formats.filter(({ name }) => format.needs.includes(name));
  if (needs.some((need) => expectedStatus(need, formats, retries) !== 'built')) return 'skipped';
  return format.faults.length > retries || format.faults.includes('tool-failed') ? 'failed' : 'built';
}

async function play({ nodes, books, limits }) {
  const formats = formatsOf(nodes);
  const supervisor = new Supervisor(limitsOf(limits));
  const running = new Set();
  const most = { jobs: 0, pdfJobs: 0 };

  const playBook = async ({ wanted, cancelAt }, id) => {
    const stop = new AbortController();
    if (cancelAt !== null) wait(cancelAt).then(() => stop.abort());
    const ran = [];
    const settled = [];
    const jobs = {
      id,
      inputFor: () => ({}),
      formats: [...new Set(wanted.map((index) => formats[index % formats.length]))],
      signal: stop.signal,
      emit() {},
      settle: async (format, result) => void settled.push({ format, result }),
    };
    await schedule(jobs, formats, async (job) => {
      const { format, inputs } = job;
      ran.push(format.name);
      expect(inputs).toEqual(Object.fromEntries(format.needs.map((name) => [name, `${id} ${name}`])));
      const faults = [...format.faults];
      const attempt = async () => {
        running.add(job);
        most.jobs = Math.max(most.jobs, running.size);
        most.pdfJobs = Math.max(most.pdfJobs, [...running].filter((other) => other.format.pdf).length);
        await wait(format.turns);
        running.delete(job);
        const code = faults.shift();
        if (code === 'throw') throw new Error('A bug.');
        return code ? { error: { code }, retryable: code === 'crash' } : { value: `${id} ${format.name}` };
      };
      const { value, error, attempts } = await supervisor.run({ ...job, pdf: format.pdf, attempt });
      expect(attempts).toBeLessThanOrEqual(limits.retries + 1);
      return error ? { status: 'failed', error } : { status: 'built', artifact: value, diagnostics: [] };
    });

    expect(ran).toEqual([...new Set(ran)]);
    expect(settled.map(({ format }) => format.name).sort()).toEqual(
      jobs.formats.map(({ name }) => name).sort(),
    );
    for (const { format, result } of settled) {
      if (result.error?.code === 'cancelled') expect(stop.signal.aborted).toBe(true);
      else expect(result.status).toBe(expectedStatus(format, formats, limits.retries));
    }
  };

  await Promise.all(books.map(playBook));
  expect(running.size).toBe(0);
  expect(most.jobs).toBeLessThanOrEqual(limits.jobs);
  expect(most.pdfJobs).toBeLessThanOrEqual(limits.pdfJobs);
  return most;
}

test('for any graph, limits and faults, each job settles once, no limit is passed and nothing deadlocks', async () => {
  await fc.assert(
    fc.asyncProperty(scenario, async (drawn) => void (await play(drawn))),
    { seed: 5, numRuns: 600, timeout: 20_000 },
  );
});

test('the limits are reached, and a PDF that waits keeps no other job out', async () => {
  const plain = { needs: [], cost: 1, turns: 5, routeTurns: 0, faults: [] };
  const nodes = [...Array(3).fill({ ...plain, pdf: true, cost: 9 }), plain, plain];
  const books = [{ wanted: [0, 1, 2, 3, 4], cancelAt: null }];
  expect(await play({ nodes, books, limits: { jobs: 3, pdfJobs: 1, retries: 0 } })).toEqual({
    jobs: 3,
    pdfJobs: 1,
  });
});

test('a format that needs itself fails, and one whose tool is slow to find holds up no other', async () => {
  const stop = new AbortController();
  const formats = [
    { name: 'slow', route: () => new Promise(() => {}) },
    { name: 'loop', route: async () => ({ needs: ['loop'], cost: 1 }) },
    { name: 'plain', route: async () => ({ needs: [], cost: 1 }) },
  ];
  const settled = {};
  const settle = async ({ name }, { status, error }) => {
    settled[name] = error?.code ?? status;
    if (settled.loop && settled.plain) stop.abort();
  };
  const jobs = { inputFor: () => ({}), formats, signal: stop.signal, settle };
  await schedule(jobs, formats, async () => ({ status: 'built', diagnostics: [] }));
  expect(settled).toEqual({ slow: 'cancelled', loop: 'crash', plain: 'built' });
});

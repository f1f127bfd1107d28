// Stands in for the registry: formats that really crash, hang and bloat. Each notes its attempts in $TRACE.
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { diagnostic } from '../../src/diagnostics/diagnostic.js';
import { Failure } from '../../src/diagnostics/failure.js';
import { KFX_VIA } from '../../src/formats/kfx/options.js';
import { reach } from './reach.js';

const MEGABYTE = 1024 * 1024;
const TOOL = { name: 'Tool', version: '1', path: '/tool' };
const MAKER = {
  name: 'madeBy',
  flag: '--made-by <maker>',
  description: '',
  values: ['tool', 'hand'],
  builtin: 'hand',
};
const hoard = [];

const note = (name, what) => appendFileSync(process.env.TRACE, `${name} ${what} ${process.pid}\n`);
const attemptsAt = (name) => readFileSync(process.env.TRACE, 'utf8').split(`${name} start `).length - 1;
const grow = (megabytes) => hoard.push(Buffer.alloc(megabytes * MEGABYTE, 1));

function format(name, render = () => {}, { needs = [], cost = 1, tool, ...descriptor } = {}) {
  return {
    name,
    suffix: `.${name}`,
    route: async ({ settings }) => ({ needs, cost, options: settings.design.trim, tool: tool?.() }),
    load: async () => async (job) => {
      note(name, 'start');
      const inputs = Object.values(job.inputs).map(({ path }) => readFileSync(path, 'utf8'));
      writeFileSync(job.output, [JSON.stringify(job.book.sections), ...inputs].join('\n'));
      const rendered = await render(job);
      note(name, 'end');
      return { ...rendered };
    },
    ...descriptor,
  };
}

/** For a container, in which there is no trace to write. */
const untraced = (name, render) => ({
  ...format(name),
  load: async () => async (job) => ({ ...(await render(job)) }),
});
const targetsOf = ({ metadata }) => JSON.parse(Buffer.from(metadata.title.slice(1), 'hex'));

const spin = () => {
  for (;;);
};
const bloat = () => {
  for (let times = 0; times < 40; times++) grow(20);
  spin();
};
const warn = ({ report, book }) =>
  report(diagnostic('overflow', 'It sticks out.', book.sections[0].at, 'Trim it.'));
const die = () => process.kill(process.pid, 'SIGKILL');
const failWith = (code) => {
  throw Object.assign(new Error(code), { code, syscall: 'write' });
};

export const FORMATS = [
  format('text', ({ progress }) => {
    progress(0.5, 'writing');
    return { pages: 3 };
  }),
  format('slow', () => sleep(150), { cost: 2 }),
  format('pdf-a', () => sleep(150), { pdf: true }),
  format('pdf-b', () => sleep(150), { pdf: true }),
  format('warn', warn),
  format('late-warn', (job) => sleep(200).then(() => warn(job))),
  format('crash', die),
  format('crash-once', () => attemptsAt('crash-once') === 1 && die()),
  format('throw', ({ book }) => book.nothing.here),
  format('busy-once', () => attemptsAt('busy-once') === 1 && failWith('EBUSY')),
  format('full', () => failWith('ENOSPC')),
  format('hang', spin),
  format('bloat', bloat),
  untraced('untraced-bloat', bloat),
  untraced('reach', async ({ book, output }) =>
    writeFileSync(output, JSON.stringify(await reach(targetsOf(book)))),
  ),
  untraced('link', ({ book, output }) => symlinkSync(targetsOf(book).other, output)),
  format('leak', () => void grow(160)),
  format('large', ({ output }) => appendFileSync(output, Buffer.alloc(MEGABYTE, 'x'))),
  format('assets', async ({ book, readAsset, output }) => {
    if (process.env.SWAP) writeFileSync(process.env.SWAP, 'other bytes');
    for (const asset of Object.keys(book.images)) appendFileSync(output, await readAsset(asset));
  }),
  format('memo', async ({ memo }) => {
    if (await memo.get('piece')) note('memo', 'hit');
    else await memo.set('piece', Buffer.from('kept'));
  }),
  format('machine', () => ({ usedEnvironment: true }), { environment: async () => process.env.MACHINE }),
  format('uncacheable', () => ({ uncacheable: true })),
  format('hidden', warn, { internal: true }),
  format('after-crash', undefined, { needs: ['crash'] }),
  format(
    'convert',
    ({ book, output }) => {
      if (book.metadata.title.startsWith('Bad') || existsSync(`${process.env.TRACE}.broken`)) {
        throw new Failure('tool-failed', 'Tool failed.');
      }
      appendFileSync(output, randomUUID());
    },
    { needs: ['hidden'], cost: 5, tool: () => ({ ...TOOL, version: process.env.TOOL_VERSION ?? '1' }) },
  ),
  format('reconvert', undefined, { needs: ['convert'], tool: () => TOOL }),
  format('chosen', undefined, {
    routeOptions: [MAKER, KFX_VIA],
    route: async ({ madeBy = 'tool' }) => ({
      needs: [],
      cost: 1,
      via: madeBy,
      ...(madeBy === 'tool' && { tool: TOOL }),
    }),
  }),
  format('absent', undefined, {
    route: () => Promise.reject(new Failure('tool-missing', 'Tool was not found.', 'Install it.')),
  }),
];

export const DEFAULT_FORMATS = ['text'];

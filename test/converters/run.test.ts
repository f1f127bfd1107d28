import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { build } from 'rolldown';
import { describe, expect, it, vi } from 'vitest';
import { ask } from '../../src/converters/ask.js';
import { run } from '../../src/converters/run.js';
import { scripts } from '../support/fake-converters.js';
import { ROOT } from '../support/needs.js';

const signal = new AbortController().signal;
const program = (body) => join(scripts({ tool: body }), 'tool');

/** Ignores polite signals, and has a child that does too. */
const STUBBORN = `trap '' TERM INT HUP\nsleep 600 &\necho $$ $! > "$0.part"; mv "$0.part" "$0.pids"\nwait`;

async function pidsOf(path) {
  await vi.waitUntil(() => existsSync(`${path}.pids`), 60_000);
  return readFileSync(`${path}.pids`, 'utf8').trim().split(' ');
}

/** A zombie that nobody has reaped counts as ended. */
async function expectEnded(pids) {
  const living = async () =>
    (await execa('ps', ['-o', 'stat=', '-p', pids.join(',')], { reject: false })).stdout;
  await expect.poll(living, { timeout: 60_000 }).not.toMatch(/^\s*[^Z\s]/m);
}

describe('running a program', () => {
  it('gives its exit code and the lines of both streams', async () => {
    const heard = [];
    const path = program('echo one; echo two >&2; printf three; exit 4');
    const { exitCode, lines } = await run({ path, args: [], signal, onLine: (line) => heard.push(line) });
    expect(exitCode).toBe(4);
    expect(lines.toSorted()).toEqual(['one', 'three', 'two']);
    expect(heard).toEqual(lines);
  });

  it('passes arguments as they are', async () => {
    const args = ['a b', '$HOME', '"; echo no', '*', '-n'];
    expect((await run({ path: program('printf "%s\\n" "$@"'), args, signal })).lines).toEqual(args);
  });

  it('does not wait for one that asks a question', async () => {
    expect((await run({ path: program('read answer || echo nobody'), args: [], signal })).lines).toEqual([
      'nobody',
    ]);
  });

  it('keeps only the end of a flood', async () => {
    const { lines } = await run({ path: program('seq 50000'), args: [], signal });
    expect(lines).toHaveLength(200);
    expect(lines.at(-1)).toBe('50000');
  });

  it('ends it and its children on abort, and rejects with the reason', async () => {
    const path = program(STUBBORN);
    const controller = new AbortController();
    const running = run({ path, args: [], signal: controller.signal });
    const pids = await pidsOf(path);
    controller.abort(new Error('enough'));
    await expect(running).rejects.toThrow('enough');
    await expectEnded(pids);
  });

  it('ends the children that it leaves behind', async () => {
    const { exitCode, lines } = await run({ path: program('sleep 600 &\necho $!'), args: [], signal });
    expect(exitCode).toBe(0);
    await expectEnded(lines);
  });

  it('ends it and its children when the caller is killed outright', async () => {
    const path = program(STUBBORN);
    const input = join(ROOT, 'src/converters/run.ts');
    const { output } = await build({ input, platform: 'node', external: ['execa'], write: false });
    const code = `${output[0].code}
      await run({ path: process.argv[1], args: [], signal: new AbortController().signal });`;
    const caller = execa('node', ['--input-type=module', '-e', code, path], { cwd: ROOT, reject: false });
    const pids = await pidsOf(path);
    caller.kill('SIGKILL');
    await expectEnded(pids);
  });
});

describe('asking a program', () => {
  it('runs it once, however many ask', async () => {
    const path = program('echo run >> "$0.log"; echo answer');
    const answers = await Promise.all([1, 2, 3].map(() => ask({ path, args: [] })));
    expect(answers).toEqual(['answer', 'answer', 'answer']);
    expect(readFileSync(`${path}.log`, 'utf8')).toBe('run\n');
  });

  it('gives up on one that hangs, and ends it', async () => {
    const path = program(STUBBORN);
    expect(await ask({ path, args: [] })).toBe('');
    await expectEnded(await pidsOf(path));
  });
});

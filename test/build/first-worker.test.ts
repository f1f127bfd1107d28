// `build` starts a worker before it has read its flags.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { desk, isAlive } from '../support/faulty.js';
import { folderWith } from '../support/folder.js';
import { ROOT } from '../support/needs.js';

/** Loaded into the command, it notes each Node that is started, with the flags that it gets. */
const NOTING = `const processes = require('node:child_process');
const { fork } = processes;
processes.fork = (script, args, options) => {
  const child = fork(script, args, options);
  require('node:fs').appendFileSync(process.env.TRACE, options.execArgv.length + ' start ' + child.pid + '\\n');
  return child;
};
require('node:module').syncBuiltinESMExports();`;

test.each([
  ['is the one that does the work', '--jobs 1', 0, ['0']],
  ['gives way to one with the flags that a low limit needs', '--jobs 1 --max-memory 500', 0, ['0', '1']],
  ['does not outlive a wrong command line', '--jobs none', 2, ['0']],
])('the first worker %s', async (_, flags, code, flagCounts) => {
  const { env, run, starts } = desk(join(ROOT, 'lib'));
  env.NODE_OPTIONS = `--require ${JSON.stringify(join(folderWith({ 'noting.cjs': NOTING }), 'noting.cjs'))}`;
  const { exitCode, stderr } = await run(`build a.md -f html ${flags}`);
  expect(exitCode, stderr).toBe(code);
  expect(starts().map(({ format }) => format)).toEqual(flagCounts);
  expect(starts().filter(({ pid }) => isAlive(pid))).toEqual([]);
});

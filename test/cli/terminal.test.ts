import { execa } from 'execa';
import { expect, test } from 'vitest';
import { diagnosticLines } from '../../src/cli/diagnostics.js';
import { desk, eventually, installFaulty } from '../support/faulty.js';
import { describeWith } from '../support/needs.js';

test("an author's text cannot command the terminal or start a line", () => {
  const found = {
    severity: 'warning',
    code: 'dead-link',
    message: 'a\x1b[2J\n::error::b',
    file: 'c\rd',
    line: 1,
  };
  expect(diagnosticLines(found)[0]).toBe('c d:1: warning: a\uFFFD[2J ::error::b [dead-link]');
});

describeWith(['tmux'], 'on a terminal', () => {
  async function inTerminal(line, variables, look) {
    const { argsOf, cwd, env } = desk(await installFaulty());
    const options = { cwd, env: { ...env, CI: '', NO_COLOR: '', LC_ALL: 'C.UTF-8', ...variables } };
    const tmux = async (...args) =>
      (await execa('tmux', ['-S', 'socket', '-f', '/dev/null', ...args], options)).stdout;
    const command = [
      'sh',
      '-c',
      'trap : INT; "$@"; echo exit $?; read _',
      'sh',
      process.execPath,
      ...argsOf(line),
    ];
    await tmux('new-session', '-d', '-x', '80', '-y', '12', ...command);
    try {
      await look(async (...flags) => (await tmux('capture-pane', '-p', ...flags)).trimEnd(), tmux);
    } finally {
      await tmux('kill-session');
    }
  }

  test('each format has a live line, and Ctrl-C leaves only the closing table', () =>
    inTerminal('build a.md -f text,hang,slow -j 2', {}, async (screen, tmux) => {
      await eventually(screen).toMatch(
        /^✔ text {2}━+ 100% {2}built\n. hang {2}─+ {3}0% {2}starting\n✔ slow .*$/,
      );
      expect(await screen('-e')).toContain('\x1b[32m');
      await tmux('send-keys', 'C-c');
      await eventually(screen).toMatch(
        /^✔ text {2}dist\/a.text {2}1 KB {2}3 pages .*\n✖ hang {2}cancelled\n✔ slow .*\nBuilt 2 of 3 .*\nexit 130$/,
      );
    }));

  test('NO_COLOR is heeded', () =>
    inTerminal('build a.md -f warn', { NO_COLOR: '1' }, async (screen) => {
      await eventually(screen).toContain('exit 0');
      expect(await screen('-e')).not.toContain('\x1b[');
    }));
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeWith } from '../support/needs.js';
import { farm } from '../support/queue.js';

/** It notes which machine loads it. */
const FILTER = `import { appendFileSync } from 'node:fs';
appendFileSync(new URL('runs.txt', import.meta.url), process.env.RUN_BY + '\\n');
export const source = (text) => text.replace('ebb', 'flood');`;

describeWith(['redis-server'], 'a queued build with a filter', () => {
  test('has the filtered text, and only the client loads the filter', async () => {
    const { worker, build, cwd } = await farm({ files: { 'a.md': '# A\n\nAt the ebb.', 'f.mjs': FILTER } });
    await worker('', { env: { RUN_BY: 'worker' } });
    const { exitCode, stderr } = await build('a.md -f html --filter ./f.mjs', { env: { RUN_BY: 'client' } });
    expect(exitCode, stderr).toBe(0);
    expect(readFileSync(join(cwd, 'dist/a.html'), 'utf8')).toContain('flood');
    expect(readFileSync(join(cwd, 'runs.txt'), 'utf8')).toBe('client\n');
  });
});

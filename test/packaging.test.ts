import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { folderWith } from './support/folder.js';
import { describeWith, ROOT } from './support/needs.js';
import { npm } from './support/npm.js';

const INSTALL_DEADLINE = 900_000;

const PROGRAM = `
import { build, type BuildResult } from 'codexis';
const result: BuildResult = await build('novel', { formats: ['html'] });
console.log(result.status);
`;

async function expectToWork(source) {
  const cwd = folderWith({ 'package.json': '{ "type": "module" }', 'program.ts': PROGRAM });
  cpSync(join(ROOT, 'fixtures'), cwd, { recursive: true });
  await npm(cwd, 'install', source);
  await execa('codexis', ['build', 'technical', '--formats', 'pdf,epub', '--no-cache'], {
    cwd,
    preferLocal: true,
  });
  expect(readFileSync(join(cwd, 'dist/technical.pdf'), 'latin1')).toMatch(/^%PDF-.*%%EOF\s*$/s);
  expect(readFileSync(join(cwd, 'dist/technical.epub'), 'latin1')).toMatch(/^PK.*application\/epub\+zip/s);
  expect(existsSync(join(cwd, 'node_modules/codexis/lib/audit/package-lock.json'))).toBe(true);

  const types = ['--strict', '--module', 'nodenext', '--target', 'es2023', '--lib', 'es2023,dom'];
  await execa('tsc', [...types, 'program.ts'], { cwd, preferLocal: true, localDir: ROOT });
  expect((await execa(process.execPath, ['program.js'], { cwd })).stdout).toBe('built');
}

// These install from the npm registry, as users do.
describeWith(['git', 'npm'], 'installed outside the checkout', () => {
  let copy = '';

  // Packing builds lib/ anew, so it happens in a copy and not under the other tests' feet.
  beforeAll(async () => {
    copy = folderWith();
    const { stdout } = await execa('git', ['ls-files', '--cached', '--others', '--exclude-standard'], {
      cwd: ROOT,
      lines: true,
    });
    for (const file of stdout.filter((name) => existsSync(join(ROOT, name))))
      cpSync(join(ROOT, file), join(copy, file));
    const git = execa({ cwd: copy });
    await git`git init --quiet`;
    await git`git add --all`;
    await git`git -c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false commit --quiet -m Copy`;
  });

  test('from a git URL', () => expectToWork(`git+${pathToFileURL(copy)}`), INSTALL_DEADLINE);

  test(
    'from npm pack',
    async () => {
      symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'), 'junction');
      const { stdout } = await npm(copy, 'pack');
      await expectToWork(join(copy, stdout.split('\n').at(-1)));
    },
    INSTALL_DEADLINE,
  );
});

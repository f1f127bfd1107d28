// What an engineer may expect of the package.
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { manifest, readJson } from '../bundle/project.js';
import { folderWith } from './support/folder.js';
import { freshInstallation } from './support/installation.js';
import { describeWith, ROOT } from './support/needs.js';

const STORY = '# Ebb\n\nThe tide went out.\n';
const CORE = ['commander', 'p-limit', 'pdfkit', 'epub-gen-memory', 'execa', 'pino', 'harfbuzzjs'];

/** Read from the bundle itself, which marks where each file's code begins. */
function bundledFolders() {
  const code = readdirSync(join(ROOT, 'lib'))
    .filter((name) => name.endsWith('.js'))
    .map((name) => readFileSync(join(ROOT, 'lib', name), 'utf8'));
  const marks = code.join('\n').matchAll(/^\/\/ (\S*node_modules\/(?:@[^/\s]+\/)?[^/\s]+)\//gm);
  return [...new Set([...marks].map(([, folder]) => folder))];
}

const bundledPackages = () => bundledFolders().map((folder) => readJson(`${folder}/package.json`));

test('the core libraries are dependencies, and the bundle holds no copy of a dependency', () => {
  expect(Object.keys(manifest.dependencies)).toEqual(expect.arrayContaining(CORE));
  const bundled = bundledPackages().map(({ name }) => name);
  expect(bundled).toContain('markdown-it');
  expect(bundled.filter((name) => name in manifest.dependencies)).toEqual([]);
});

test("the command writes nothing into its installation, and leaves Node's loader alone", async () => {
  const lib = freshInstallation();
  const state = () =>
    readdirSync(lib, { recursive: true }).map((name) => [name, statSync(join(lib, name)).mtimeMs]);
  const cwd = folderWith({
    'a.md': STORY,
    'watch.cjs': `
      const loaders = () => Object.values(require.extensions).join();
      const before = loaders();
      process.on('exit', () => require('node:fs').appendFileSync(__dirname + '/same', \`\${loaders() === before} \`));`,
  });
  const before = state();
  await execa(process.execPath, [join(lib, 'cli.js'), 'build', 'a.md', '--no-cache'], {
    cwd,
    env: { NODE_OPTIONS: `--require "${join(cwd, 'watch.cjs')}"` },
  });
  expect(state()).toEqual(before);
  expect(readFileSync(join(cwd, 'same'), 'utf8')).toMatch(/^(true )+$/);
});

test("the library leaves its host's loader, compile cache and V8 flags alone", async () => {
  const program = `
    const state = () => [require.extensions['.js'], require('node:module').getCompileCacheDir?.(), v8.cachedDataVersionTag()].join();
    const before = state();
    import(${JSON.stringify(pathToFileURL(join(ROOT, 'lib/index.js')))})
      .then(({ build }) => build('a.md', { formats: ['html'], cache: false }))
      .then(({ status }) => console.log(status, state() === before));`;
  const options = { cwd: folderWith({ 'a.md': STORY }), env: { NODE_COMPILE_CACHE: undefined } };
  expect((await execa(process.execPath, ['-e', program], options)).stdout).toBe('built true');
});

describeWith(['npm'], 'npm audit', () => {
  test('asks the registry about every bundled package, at its version', async () => {
    let asked = {};
    const registry = createServer(async (request, response) => {
      asked = JSON.parse(gunzipSync(await buffer(request)));
      response.end('{}');
    }).listen(0, '127.0.0.1');
    await once(registry, 'listening');
    onTestFinished(() => void registry.close());
    const flags = [`--registry=http://127.0.0.1:${registry.address().port}`, '--noproxy=127.0.0.1'];
    await execa('npm', ['audit', '--prefix', join(ROOT, 'lib/audit'), '--no-update-notifier', ...flags]);
    expect(bundledPackages().length).toBeGreaterThan(20);
    for (const { name, version } of bundledPackages()) expect(asked[name], name).toContain(version);
  });
});

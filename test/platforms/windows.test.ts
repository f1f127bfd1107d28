// The shipped command on Node for Windows, under Wine.
import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { manifest } from '../../bundle/project.js';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { unzip } from '../support/judges.js';
import { parseKfx } from '../support/kfx.js';
import { describeWith, findProgram, ROOT } from '../support/needs.js';
import { npm } from '../support/npm.js';
import { plainPicture } from '../support/pdf.js';

const STORY = '---\ntitle: Ebb\nauthor: A\nlang: en\ndate: 2026-03-20\n---\n\n# Ebb\n\nThe tide went out.\n';

const onDriveZ = (path) => `Z:${path.replaceAll('/', '\\')}`;

/** Runs the command that follows it while it holds the old PDF open, as a viewer does. */
const VIEWER = `
const fs = require('node:fs');
const [patience, ...command] = process.argv.slice(2);
const held = fs.openSync('dist/a.pdf', 'r');
const child = require('node:child_process').spawn(process.execPath, command, { stdio: 'inherit' });
child.on('exit', process.exit);
// It lets go a moment after the new PDF has been put beside the old one.
const waiting = patience === 'brief' && setInterval(() => {
  if (!fs.readdirSync('dist').some((name) => name.endsWith('.tmp'))) return;
  clearInterval(waiting);
  setTimeout(() => fs.closeSync(held), 200);
}, 10);`;

/** Stands in for EPUBCheck, and for Calibre as far as its version, behind the batch files that installers make. */
const SHIMS = {
  'my shims/ebook-convert.cmd': '@echo ebook-convert.exe (calibre 7.1.0)\r\n',
  'my shims/epubcheck.cmd': '@echo {"checker":{"checkerVersion":"5.9.9"},"messages":[]}> %3\r\n',
};

describeWith(['wine', 'wineserver', 'node.exe', 'npm'], 'on Windows', () => {
  const wine = {};

  beforeAll(async () => {
    // sharp's native package for Windows calls a library that Wine 8 lacks, so its WebAssembly stands in.
    const wasm = folderWith();
    await npm(
      wasm,
      'install',
      '--prefix',
      '.',
      '--ignore-scripts',
      `@img/sharp-wasm32@${manifest.dependencies.sharp}`,
    );
    Object.assign(wine, {
      WINEPREFIX: folderWith(),
      WINEDEBUG: '-all',
      // Without this, Wine offers to download .NET and a browser, and adds itself to the desktop's menus.
      WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
      LC_ALL: 'C.UTF-8',
      NODE_PATH: onDriveZ(join(wasm, 'node_modules')),
      NODE_COMPILE_CACHE: undefined,
      CODEXIS_CACHE_DIR: undefined,
      GITHUB_ACTIONS: undefined,
      SOURCE_DATE_EPOCH: undefined,
    });
    await execa('wineserver', ['--persistent=60'], { env: wine, stdio: 'ignore' });
    await execa('wine', ['winecfg', '-v', 'win10'], { env: wine, stdio: 'ignore' });
  });

  afterAll(() => wine.WINEPREFIX && execa('wineserver', ['--kill'], { env: wine, reject: false }));

  /** Gives what `--json` printed. Node under Wine cannot use a Unix pipe or device, so cmd.exe redirects it. */
  async function onWindows(cwd, args, { env, before = [] } = {}) {
    const aside = folderWith();
    const node = onDriveZ(realpathSync(findProgram('node.exe')));
    const command = [node, ...before, onDriveZ(join(ROOT, 'bin/codexis.js')), ...args, '--json'];
    const redirects = ['<nul', '>', onDriveZ(join(aside, 'out')), '2>', onDriveZ(join(aside, 'err'))];
    const { exitCode } = await execa('wine', ['cmd', '/c', 'call', ...command, ...redirects], {
      cwd,
      env: { ...wine, ...env },
      stdio: 'ignore',
      reject: false,
    });
    const [stdout, stderr] = ['out', 'err'].map((name) => readFileSync(join(aside, name), 'utf8'));
    expect(stdout, stderr).not.toBe('');
    return { exitCode, stderr, ...JSON.parse(stdout) };
  }

  test('a book in a folder with spaces and accents gives the files that it gives here', async () => {
    const cwd = folderWith({
      'Mon café/1.md': `${STORY}\n![Red](art/red.png)\n`.replaceAll('\n', '\r\n'),
      'Mon café/2.md': '# Flood\r\n\r\nAnd came [back](1.md).\r\n',
      'Mon café/art/red.png': await plainPicture(1500, 300),
    });
    const flags = ['-f', 'pdf,print,cover,epub,html,kfx', '--kfx-via', 'builtin'];
    const there = await onWindows(cwd, ['build', '.\\Mon café', '-o', 'win', ...flags]);
    expect(there, there.stderr).toMatchObject({ exitCode: 0, status: 'built' });
    const here = JSON.parse((await codexis(['build', 'Mon café', '--json', ...flags], { cwd })).stdout);
    const [theirs, ours] = ['win', 'dist'].map(
      (out) => (format) => join(cwd, out, here.formats[format].path),
    );
    for (const format of ['pdf', 'print', 'cover', 'html']) {
      expect(readFileSync(theirs(format)).equals(readFileSync(ours(format))), format).toBe(true);
    }
    // The two builds of sharp encode a JPEG differently.
    const documents = (path) =>
      [...unzip(path)].map(([name, bytes]) => [name, name.endsWith('.jpg') || `${bytes}`]);
    expect(documents(theirs('epub'))).toEqual(documents(ours('epub')));
    expect(JSON.stringify(parseKfx(readFileSync(theirs('kfx'))).fragments)).toContain('And came');
    const again = await onWindows(cwd, ['build', '.\\Mon café', '-o', 'win', ...flags]);
    expect(Object.values(again.formats).filter(({ cached }) => !cached)).toEqual([]);
  });

  test('a PDF that a viewer holds is waited for, and then named', async () => {
    const cwd = folderWith({ 'a.md': STORY, 'dist/a.pdf': 'old', 'viewer.cjs': VIEWER });
    const held = await onWindows(cwd, ['build', 'a.md', '-f', 'pdf,html'], {
      before: ['viewer.cjs', 'long'],
    });
    expect(held.formats).toMatchObject({
      pdf: { error: { code: 'io', hint: expect.stringContaining('Close dist\\a.pdf') } },
      html: { status: 'built' },
    });
    expect(readFileSync(join(cwd, 'dist/a.pdf'), 'utf8')).toBe('old');
    expect(readdirSync(join(cwd, 'dist')).sort()).toEqual(['a.html', 'a.pdf', 'a.result.json']);

    const freed = await onWindows(cwd, ['build', 'a.md', '-f', 'pdf'], { before: ['viewer.cjs', 'brief'] });
    expect(freed.exitCode).toBe(0);
    expect(readFileSync(join(cwd, 'dist/a.pdf'), 'latin1')).toMatch(/^%PDF-/);
  });

  test('Calibre and EPUBCheck are found behind batch files', async () => {
    const cwd = folderWith({ 'a.md': STORY, ...SHIMS });
    const env = { WINEPATH: onDriveZ(join(cwd, 'my shims')) };
    const { formats } = await onWindows(cwd, ['doctor'], { env });
    expect(formats.azw3).toMatchObject({ ready: true, tool: { version: '7.1.0' } });
    const { checked } = await onWindows(cwd, ['check', 'a.md', '-f', 'epub'], { env });
    expect(checked.join('\n')).toContain('EPUBCheck 5.9.9');
  });

  test('an EPUBCheck that is not installed comes with the way to get it', async () => {
    const { notChecked } = await onWindows(folderWith({ 'a.md': STORY }), ['check', 'a.md', '-f', 'epub']);
    expect(notChecked.join('\n')).toContain('install it, or set CODEXIS_EPUBCHECK');
  });
});

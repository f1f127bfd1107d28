import { once } from 'node:events';
import { existsSync, realpathSync } from 'node:fs';
import { cp, lstat, realpath, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { digest } from '../../book/digest.js';
import { locate } from '../../converters/locate.js';
import { toolMissing } from '../../converters/missing.js';
import { Failure } from '../../diagnostics/failure.js';
import { withTemporaryFolder } from '../../disk/temporary.js';
import { fontFolders, systemFontFiles } from '../../fonts/environment.js';
import { fontconfigSettings } from '../../fonts/fontconfig.js';
import { isInside } from '../../manuscript/project/files.js';
import { locate as locateBook, rootOf } from '../../manuscript/project/name.js';
import { type BuildInput, fileWithHash } from '../build-input.js';
import type {
  Controls,
  Reading,
  ReadTask,
  RenderTask,
  Task,
  TaskResult,
  TaskRunner,
  TaskValue,
} from '../task.js';
import { BUBBLEWRAP, type Container, startContainer } from './bubblewrap.js';
import { childArguments } from './child.js';
import { guard } from './guard.js';
import type { WorkerSetup } from './serve.js';
import { type WorkerOptions, WorkerProcess } from './worker-process.js';

/** Programs, their libraries, and the settings that those need. The rest of /etc may hold secrets. */
const SYSTEM =
  `/usr /bin /sbin /lib /lib32 /lib64 /nix/store /etc/alternatives /etc/ld.so.cache /etc/localtime
  /etc/mime.types /etc/fonts /var/cache/fontconfig`.split(/\s+/);

/**
 * Performs each task in a new container, which can write only to a folder of its own. It gets no cache, and nothing
 * that it returns can make this process read a file that the container could not.
 */
export class Containers implements TaskRunner {
  #checked: Promise<void> | undefined;
  #installation: string[] | undefined;

  constructor(private readonly options: WorkerOptions) {}

  check(): Promise<void> {
    this.#checked ??= this.#tryOne();
    return this.#checked;
  }

  async visibleTo(task: ReadTask): Promise<(real: string) => boolean> {
    const paths = await Promise.all(
      (await pathsOfBook(task)).map((path) => realpath(path).catch(() => path)),
    );
    return (real) => paths.some((path) => isInside(path, real));
  }

  async run<Of extends Task>(task: Of, controls: Controls): Promise<TaskResult<TaskValue<Of>>> {
    await this.check();
    const result = await withTemporaryFolder<TaskResult<unknown>>((folder) =>
      task.type === 'read' ? this.#read(task, folder, controls) : this.#render(task, folder, controls),
    );
    return result as TaskResult<TaskValue<Of>>;
  }

  async #read(task: ReadTask, folder: string, controls: Controls): Promise<TaskResult<Reading>> {
    const result = await this.#perform(
      task,
      { readable: await pathsOfBook(task), writable: folder },
      controls,
    );
    const input = 'value' in result ? result.value.buildInput : undefined;
    // The hash is a cache key, so one book must not be able to claim another's.
    if (input) input.digest = digest(input.book);
    return result;
  }

  /** `copies` is an empty folder, for what the task may read of the book. */
  async #render(task: RenderTask, copies: string, controls: Controls): Promise<TaskResult<unknown>> {
    const { buildInput, tool, toolSettings, inputs, scratch, output } = task;
    const readable = [copies, ...Object.values(inputs).map(({ path }) => path)];
    const container: Container = tool
      ? {
          readable: [...readable, ...pathsOfTool(tool.path)],
          writable: scratch,
          env: await homeIn(scratch, toolSettings),
        }
      : { readable, writable: scratch };
    // An outside program reads only the files of the formats that it needs, and none of the book's assets.
    const assets = tool ? {} : await copyAssets(buildInput, copies);
    const result = await this.#perform(
      { ...task, buildInput: { ...buildInput, assets } },
      container,
      controls,
    );
    // A symbolic link would be followed outside the container.
    if ('value' in result && !(await lstat(output)).isFile()) {
      throw new Failure('tool-failed', 'What the container left is not an ordinary file.');
    }
    return result;
  }

  /** Resolves only when every process of the container is gone. */
  async #perform<Of extends Task>(task: Of, container: Container, controls: Controls) {
    const { script, maxBytes } = this.options;
    const { flags, argument } = childArguments({} satisfies WorkerSetup, maxBytes);
    controls.signal.throwIfAborted();
    const worker = new WorkerProcess(maxBytes, (onBloat) => {
      const started = this.#start(container, [...flags, script, argument]);
      const { child } = started;
      started.pid.then((pid) => {
        if (pid && child.exitCode === null && !child.signalCode) guard(child, pid, maxBytes, onBloat);
      });
      return started;
    });
    const result = await worker.run(task, controls);
    worker.kill();
    await worker.ended;
    return result;
  }

  #start(container: Container, nodeArguments: string[]) {
    this.#installation ??= pathsOfInstallation(this.options.script);
    const readable = [...this.#installation, ...container.readable];
    return startContainer({ ...container, readable }, nodeArguments);
  }

  async #tryOne(): Promise<void> {
    const refusal = (reason: string, hint?: string) =>
      new Failure('tool-missing', `--isolate cannot be used here: ${reason}`, hint);
    if (process.platform !== 'linux') throw refusal('it needs Linux.');
    if (!locate(BUBBLEWRAP)) {
      const { message, hint } = toolMissing(BUBBLEWRAP);
      throw refusal(message, hint);
    }
    await withTemporaryFolder(async (writable) => {
      const { child } = this.#start({ readable: [], writable }, ['--version']);
      const [said, [code]] = await Promise.all([
        child.stderr ? text(child.stderr) : '',
        once(child, 'close'),
      ]);
      if (code === 0) return;
      const hint = 'bubblewrap needs user namespaces, which some systems and most Docker setups forbid.';
      throw refusal(said.trim().split('\n')[0] || `bubblewrap failed with exit code ${code}.`, hint);
    });
  }
}

/** Node, Codexis and its packages, and the fonts of this machine, on which a book's bytes may depend. */
function pathsOfInstallation(script: string): string[] {
  const { XDG_CONFIG_HOME, FONTCONFIG_FILE, FONTCONFIG_PATH } = process.env;
  const { texts, folders } = fontconfigSettings();
  const fontSettings = [
    FONTCONFIG_FILE,
    FONTCONFIG_PATH,
    join(XDG_CONFIG_HOME || join(homedir(), '.config'), 'fontconfig'),
    ...texts.keys(),
    ...folders,
  ];
  const packages = createRequire(script).resolve.paths('a-package') ?? [];
  return [
    ...SYSTEM,
    process.execPath,
    resolve(process.execPath, '../../lib'),
    dirname(script),
    resolve(script, '../../package.json'),
    ...packages.filter((folder) => basename(folder) === 'node_modules'),
    ...fontFolders(),
    // A font may be a link to a file elsewhere.
    ...systemFontFiles().map(({ path }) => path),
    ...fontSettings.flatMap((path) => (path ? resolve(path) : [])),
  ];
}

/** The book's root, and the files that the user named, which may lie outside it. */
async function pathsOfBook({ path, options }: ReadTask): Promise<string[]> {
  const { cwd, theme, filters = [] } = options;
  const themeFile = theme && resolve(cwd, theme);
  const isFile = themeFile && (await realpath(themeFile).then(lstat, () => undefined))?.isFile();
  return [
    rootOf(await locateBook(path, cwd), cwd, options.root),
    resolve(cwd, path),
    ...(isFile ? [themeFile] : []),
    ...filters.map((filter) => resolve(cwd, String(filter))),
  ];
}

/** A program's libraries lie beside it, but a script in the home folder is no reason to show all of that. */
function pathsOfTool(path: string): string[] {
  const folder = dirname(realpathSync(path));
  return isInside(folder, homedir()) ? [path] : [path, folder];
}

/** Gives a tool a home folder that it can write, with copies of its settings. Resolves to the variables for that. */
async function homeIn(
  scratch: string,
  settings: Record<string, string> = {},
): Promise<Record<string, string>> {
  const home = join(scratch, 'home');
  for (const [name, source] of Object.entries(settings)) {
    if (existsSync(source)) await cp(source, join(home, name), { recursive: true, dereference: true });
  }
  return { HOME: home, XDG_CONFIG_HOME: join(home, '.config') };
}

/** A file is copied only if it has the hash that the reading gave, so a reading cannot name one that it never saw. */
async function copyAssets(input: BuildInput, folder: string): Promise<BuildInput['assets']> {
  const assets = { ...input.assets };
  const copied = new Set<string>();
  for (const [asset, source] of Object.entries(assets)) {
    if ('base64' in source) continue;
    const hash = source.part?.archive ?? asset;
    const path = join(folder, hash);
    if (!copied.has(hash)) await writeFile(path, await fileWithHash(source.path, hash));
    copied.add(hash);
    assets[asset] = { ...source, path };
  }
  return assets;
}

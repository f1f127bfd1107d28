import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { cachedDataVersionTag } from 'node:v8';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';

/** V8 compiles a function when it is first called, so each of this many runs adds what it called. */
const RUNS_TO_LEARN = 4;

/** A kept file starts with a checksum of the source and the bytecode, since V8 checks neither, and a count of runs. */
const HEADER = { checksum: 0, runs: 4, size: 8 };

/** The packages outside the bundle that most builds load. They are CommonJS, and only ever call `require`. */
const PACKAGE_FILE = /.*node_modules\/((?:sharp|semver|detect-libc|@img\/colour|hyphen)\/.+js)$/;

interface Kept {
  bytecode: Buffer;
  runs: number;
}

/**
 * Has `require` keep the bytecode of the bundle's files in a folder beside them, where it is as trusted as they are.
 * Node has such a cache of its own only from version 22. An installation that cannot be written to compiles each time.
 */
export function keepBytecode(bundle: string): void {
  const folder = join(bundle, 'bytecode', `${process.version}-${process.arch}-${cachedDataVersionTag()}`);
  const unsaved: (() => void)[] = [];
  const { extensions } = createRequire(import.meta.url);
  const loadPlainly = extensions['.js'];

  // `.cjs` files come here too.
  extensions['.js'] = (module, path) => {
    const name = keptName(path, bundle);
    if (!name) return loadPlainly(module, path);
    const file = join(folder, name);
    const source = readFileSync(path);
    const kept = read(file, source);
    const wrapped = `(function (exports, require, module, __filename, __dirname) {${source}\n})`;
    const script = new Script(wrapped, { filename: path, cachedData: kept?.bytecode });
    const runs = kept && !script.cachedDataRejected ? kept.runs : 0;
    if (runs < RUNS_TO_LEARN) {
      unsaved.push(() => write(file, source, { bytecode: script.createCachedData(), runs: runs + 1 }));
    }
    const { exports } = module;
    const load = (id: string) => module.require(id);
    script.runInThisContext().call(exports, exports, load, module, path, dirname(path));
  };

  process.once('exit', (code) => {
    // A run that failed called little of the code, and would use up a turn to learn.
    if (code !== 0 || unsaved.length === 0) return;
    try {
      mkdirSync(folder, { recursive: true });
      for (const save of unsaved) save();
    } catch {
      // The next run compiles what is missing.
    }
  });
}

function keptName(path: string, bundle: string): string | undefined {
  if (dirname(path) === bundle) return basename(path);
  const name = PACKAGE_FILE.exec(path.replaceAll('\\', '/'))?.[1];
  return name?.includes('node_modules') ? undefined : name?.replaceAll('/', '+');
}

function read(file: string, source: Buffer): Kept | undefined {
  try {
    const bytes = readFileSync(file);
    const bytecode = bytes.subarray(HEADER.size);
    if (bytes.readUInt32LE(HEADER.checksum) !== crc32(bytecode, crc32(source))) return undefined;
    return { bytecode, runs: bytes.readUInt32LE(HEADER.runs) };
  } catch {
    return undefined;
  }
}

function write(file: string, source: Buffer, { bytecode, runs }: Kept): void {
  const header = Buffer.alloc(HEADER.size);
  header.writeUInt32LE(crc32(bytecode, crc32(source)), HEADER.checksum);
  header.writeUInt32LE(runs, HEADER.runs);
  const temporary = `${file}.${process.pid}`;
  try {
    writeFileSync(temporary, Buffer.concat([header, bytecode]));
    renameSync(temporary, file);
  } finally {
    rmSync(temporary, { force: true });
  }
}

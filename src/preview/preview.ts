import { once } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { openBuilder } from '../build/builder.js';
import { INSTALLED } from '../build/format-set.js';
import type { BookOptions, BuilderOptions } from '../build/options.js';
import { readOptionsOf } from '../build/reader.js';
import { openRuntime } from '../build/runtime.js';
import { cacheFolderOf } from '../cache/location.js';
import { discard, temporaryIn } from '../disk/temporary.js';
import { locate } from '../manuscript/project/name.js';
import { checkShown } from './check.js';
import { Trial } from './design/trial.js';
import { Downloads } from './downloads.js';
import { type Following, follow } from './follow.js';
import { Notices } from './notices.js';
import { ProofProcess } from './proofs/process.js';
import { routes } from './routes.js';

interface PreviewOptions extends BookOptions, BuilderOptions, Pick<Following, 'onProof' | 'onTrouble'> {
  signal: AbortSignal;
}

const ADDRESS = '127.0.0.1';

/** A server that only this machine can reach. Port 0 is any that is free. */
export async function listen(port: number): Promise<{ server: Server; url: string }> {
  const server = createServer().listen(port, ADDRESS);
  await once(server, 'listening');
  return { server, url: `http://${ADDRESS}:${(server.address() as AddressInfo).port}/` };
}

/** Serves a manuscript as it changes, until the signal aborts. It then closes the server, and leaves nothing behind. */
export async function servePreview(
  server: Server,
  manuscript: string,
  options: PreviewOptions,
): Promise<void> {
  const { signal, onProof, onTrouble } = options;
  const runtime = openRuntime(INSTALLED, options);
  const builder = openBuilder(runtime);
  const notices = new Notices();
  const proofs = new ProofProcess(
    {
      manuscript,
      options: readOptionsOf(options),
      cacheFolder: cacheFolderOf(options),
    },
    runtime.limits,
    { progress: (fraction) => notices.post({ type: 'work', fraction }) },
  );
  const folder = temporaryIn(tmpdir());
  const { edition, theme, trim } = readOptionsOf(options);
  const trial = new Trial({
    folder: async () => (await locate(manuscript, options.cwd ?? '.')).folder,
    flags: { edition, theme, trim },
    onNotice: (notice) => notices.post(notice),
  });
  const asShown = () => ({ ...options, ...trial.options });
  const check = (left: AbortSignal) =>
    checkShown(runtime.reader, manuscript, { ...asShown(), signal: AbortSignal.any([signal, left]) });
  const downloads = new Downloads({
    builder,
    manuscript,
    options: asShown,
    formats: INSTALLED.formats.filter(({ internal }) => !internal).map(({ name }) => name),
    folder,
    onChange: (states) => notices.post({ type: 'downloads', downloads: states }),
  });
  server.on('request', getRequestListener(routes({ proofs, notices, downloads, trial, check }).fetch));
  signal.addEventListener('abort', () => proofs.close());
  try {
    await mkdir(folder, { mode: 0o700 });
    const path = resolve(options.cwd ?? '.', manuscript);
    const onChange = () => downloads.forget();
    await follow({ manuscripts: [path], proofs, notices, trial, onChange, onProof, onTrouble, signal });
  } finally {
    server.close().closeAllConnections();
    proofs.close();
    await builder.close();
    await discard(folder);
  }
}

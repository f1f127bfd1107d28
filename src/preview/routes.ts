import { openAsBlob } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import { streamSSE } from 'hono/streaming';
import * as z from 'zod/mini';
import { faultOf } from '../build/errors.js';
import { Failure } from '../diagnostics/failure.js';
import { installedFile } from '../installation.js';
import type { Trial } from './design/trial.js';
import type { Downloads } from './downloads.js';
import type { Notices } from './notices.js';
import type { ProofProcess } from './proofs/process.js';
import type { Reply } from './proofs/proofer.js';
import type { Checked, Goal } from './protocol.js';
import { LONGEST_QUERY } from './query.js';

interface Services {
  proofs: ProofProcess;
  notices: Notices;
  downloads: Downloads;
  trial: Trial;
  check(signal: AbortSignal): Promise<Checked>;
}

/** The page's own files, which the build puts in `lib/browser`. */
const PAGE_FILES = [
  ['/', 'index.html', 'text/html'],
  ['/main.js', 'main.js', 'text/javascript'],
  ['/style.css', 'style.css', 'text/css'],
] as const;

/** Any port, since a tunnel may bring the preview to another. */
const LOCAL_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

const PLACE = z.object({
  id: z.optional(z.string()),
  section: z.string(),
  order: z.int(),
  quote: z.string(),
  fraction: z.number().check(z.gte(0), z.lte(1)),
  fromText: z.optional(z.boolean()),
  asset: z.optional(z.string()),
});

const GOAL: z.ZodMiniType<Goal> = z.union([
  z.object({ page: z.int() }),
  z.object({ id: z.string() }),
  z.object({ place: PLACE }),
]);

const SOURCE = z.object({ file: z.string(), line: z.int() });
const CHOICE = z.object({ key: z.string(), value: z.optional(z.string()) });

export function routes({ proofs, notices, downloads, trial, check }: Services): Hono {
  const app = new Hono();
  app.use(secureHeaders({ strictTransportSecurity: false }), localOnly, contentPolicy);
  app.onError((thrown, c) =>
    thrown instanceof HTTPException
      ? thrown.getResponse()
      : c.json(faultOf(thrown).error, thrown instanceof Failure ? 409 : 500),
  );

  for (const [path, name, type] of PAGE_FILES) {
    app.get(path, async (c) => {
      const text = await readFile(installedFile(`browser/${name}`), 'utf8');
      return c.body(text, 200, { 'Content-Type': `${type}; charset=utf-8` });
    });
  }

  app.get('/notices', (c) =>
    streamSSE(c, async (stream) => {
      const unsubscribe = notices.subscribe((notice) => stream.writeSSE({ data: JSON.stringify(notice) }));
      await new Promise<void>((resolve) => stream.onAbort(resolve));
      unsubscribe();
    }),
  );

  const ask = async <Value>(c: Context, question: Parameters<typeof proofs.ask<Value>>[0]) => {
    const reply = await proofs.ask(question);
    // The first request for a format typesets the book, which showed progress that must now be cleared.
    notices.post({ type: 'work' });
    return replied(c, reply);
  };
  for (const format of ['pdf', 'print'] as const) {
    app.post(`/pages/${format}`, async (c) => {
      const goal = await sent(c, GOAL);
      return ask(c, (proofer) => proofer.spread(format, goal, queryOf(c)));
    });
  }
  app.get('/ebook', (c) => ask(c, (proofer) => proofer.ebook()));
  app.get('/wrap', (c) => ask(c, (proofer) => proofer.wrap()));
  app.get('/printing', (c) => ask(c, (proofer) => proofer.printing()));
  app.get('/search', (c) => ask(c, (proofer) => proofer.search(queryOf(c))));
  app.post('/places/ebook', async (c) => {
    const place = await sent(c, PLACE);
    return ask(c, (proofer) => proofer.relocate(place));
  });
  app.post('/places/source', async (c) => {
    const source = await sent(c, SOURCE);
    return ask(c, (proofer) => proofer.placeAt(source));
  });
  app.get('/thumbnail', (c) => {
    const { theme = '' } = c.req.query();
    if (!trial.offers('theme', theme)) return c.notFound();
    return ask(c, (proofer) => proofer.thumbnail(trial.optionsWithTheme(theme)));
  });
  app.post('/check', async (c) => c.json(await check(c.req.raw.signal)));
  app.route('/design', designRoutes(trial));
  app.on('GET', ['/pages/*', '/ebook/*'], async (c) => {
    const reply = await proofs.ask((proofer) => proofer.file(c.req.path.slice(1)));
    if ('error' in reply) return replied(c, reply);
    if (!reply.value) return c.notFound();
    // Pictures and fonts are named by their hashes.
    if (/\/(images|fonts)\//.test(c.req.path)) c.header('Cache-Control', 'private, max-age=86400, immutable');
    return c.body(new Uint8Array(reply.value.bytes), 200, { 'Content-Type': reply.value.type });
  });

  app
    .use('/downloads/:format', async (c, next) =>
      downloads.offers(c.req.param('format')) ? next() : c.notFound(),
    )
    .post(async (c) => c.json(await downloads.build(c.req.param('format'))))
    .delete(async (c) => {
      await downloads.cancel(c.req.param('format'));
      return c.body(null, 204);
    })
    .get(async (c) => {
      const path = downloads.pathOf(c.req.param('format'));
      if (!path) return c.notFound();
      const file = await openAsBlob(path);
      return c.body(file.stream(), 200, {
        'Content-Type': 'application/octet-stream',
        'Content-Length': String(file.size),
        'Content-Disposition': `attachment; filename*=UTF-8''${headerName(basename(path))}`,
      });
    });
  return app;
}

function designRoutes(trial: Trial): Hono {
  const app = new Hono().use(ownPageOnly);
  const route = <Body>(path: string, shape: z.ZodMiniType<Body>, act: (body: Body) => unknown) =>
    app.post(path, async (c) => {
      await act(await sent(c, shape));
      return c.json({});
    });
  route('/choice', CHOICE, ({ key, value }) => trial.choose(key, value));
  route('/edition', z.object({ name: z.optional(z.string()) }), ({ name }) => trial.chooseEdition(name));
  route('/discard', z.object({}), () => trial.discard());
  route('/save', z.object({ revision: z.string() }), ({ revision }) => trial.save(revision));
  return app;
}

async function sent<Body>(c: Context, shape: z.ZodMiniType<Body>): Promise<Body> {
  const body = shape.safeParse(await c.req.json().catch(() => undefined));
  if (!body.success) throw new HTTPException(400, { message: 'That is not what the preview’s page sends.' });
  return body.data;
}

function queryOf(c: Context): string {
  return (c.req.query('find') ?? '').slice(0, LONGEST_QUERY);
}

/** A browser sets both headers itself, and lets no page change them. */
const ownPageOnly: MiddlewareHandler = async (c, next) => {
  if (c.req.header('origin') && c.req.header('sec-fetch-site') === 'same-origin') return next();
  return c.text('Only the preview’s own page can change the design.', 403);
};

/** A web page elsewhere can reach this port by its own name (which `Host` shows) or by ours (which `Origin` does). */
const localOnly: MiddlewareHandler = async (c, next) => {
  const { host = '', origin = `http://${host}` } = c.req.header();
  if (LOCAL_HOST.test(host) && origin === `http://${host}`) return next();
  return c.text('The preview answers only its own page, at 127.0.0.1 or localhost.', 403);
};

/** Nothing is fetched from elsewhere, and nothing that comes from the book may run. */
const contentPolicy: MiddlewareHandler = (c, next) => {
  const scripts = c.req.path === '/' ? "'self'" : "'none'";
  const policy = `default-src 'self' data:; style-src 'self' 'unsafe-inline'; script-src ${scripts}`;
  c.header('Content-Security-Policy', policy);
  c.header('Cache-Control', 'no-store');
  return next();
};

function replied<Value>(c: Context, reply: Reply<Value>): Response {
  return 'error' in reply ? c.json(reply.error, 503) : c.json(reply.value as object);
}

/** RFC 8187 reserves four characters that a URL does not. */
function headerName(name: string): string {
  return encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
}

import { realpath } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { parse } from 'yaml';
import type { ImageInfo } from '../book/book.js';
import type { ThemeName } from '../config/settings.js';
import { defaultSettings, THEMES } from '../config/themes.js';
import { parseTrim } from '../config/trim.js';
import { type Diagnostic, diagnostic, hasErrors, type Source } from '../diagnostics/diagnostic.js';
import { foldRepeats } from '../diagnostics/fold.js';
import { composeBook } from './compose.js';
import type { Edition, Manuscript, ReadOptions } from './manuscript.js';
import { BookFiles, isInside } from './project/files.js';
import { LIMITS } from './project/limits.js';
import { locate } from './project/name.js';

/** Reads a manuscript. Bad input gives diagnostics, and never a rejection. */
export async function loadManuscript(path: string, options: ReadOptions = {}): Promise<Manuscript> {
  const cwd = resolve(options.cwd ?? '.');
  const { folder, file, name } = await locate(path, cwd);
  const root = resolve(cwd, options.root ?? (file && isInside(cwd, file) ? cwd : folder));
  const found: Diagnostic[] = [];
  const report = (one: Diagnostic) => void found.push(one);
  const realRoot = await realpath(root).catch(() => root);
  const files = new BookFiles(
    { cwd, root, realRoot, given: file, encoding: options.encoding ?? 'utf-8' },
    report,
  );
  const listing = file ? [file] : await files.list(folder);
  const paths =
    typeof listing === 'string' ? [] : listing.filter((one) => one === file || one.endsWith('.md'));
  const entries = [];
  let meta: Record<string, string> = {};
  for (const one of paths.map((relative) => resolve(folder, relative))) {
    const text = (await files.text(one)) ?? '';
    const [block = '', yaml = ''] = /^---\n(\w[\s\S]*?)\n---\n/.exec(text) ?? [];
    meta = { ...parse(yaml, { schema: 'failsafe' }), ...meta };
    const origin = (line: number) => ({ file: files.name(one), line: line + 1 });
    const body = block.replace(/[^\n]/g, '') + text.slice(block.length);
    entries.push({ kind: 'document' as const, path: one, text: body, origin, depth: 0 });
  }
  if (hasErrors(found)) return { diagnostics: found, inputs: files.inputs, remote: false };
  const assets: Edition['assets'] = {};
  async function image(
    reference: string,
    from: { path: string },
    at?: Source,
  ): Promise<ImageInfo | undefined> {
    if (/^https?:/.test(reference))
      return void report(diagnostic('remote-image', `${reference} was left out.`, at));
    const content = await files.bytes(resolve(dirname(from.path), reference), LIMITS.assetBytes, at);
    if (typeof content === 'string')
      return void report(diagnostic('missing-image', `${reference} does not exist.`, at));
    const probed = await (await import('../images/probe.js')).probeImage(content.bytes);
    if ('problem' in probed) return void report(diagnostic('bad-image', probed.problem, at));
    assets[content.digest] = { path: content.real };
    return { asset: content.digest, name: reference, ...probed };
  }
  const lang = meta.lang ?? 'en';
  const { sections, images, title } = await composeBook({
    entries,
    layout: file ? 'single' : 'files',
    dialect: 'markdown',
    title: meta.title,
    lang,
    numberSections: meta['number-sections'] === 'true',
    smartPunctuation: true,
    image,
    report,
  });
  const coverName = meta['cover-image'] ?? meta.cover;
  const cover = coverName && entries[0] ? await image(coverName, entries[0]) : undefined;
  if (cover) images[cover.asset] = cover;
  const theme = options.theme ?? meta.theme ?? 'novel';
  const settings = defaultSettings(theme in THEMES ? (theme as ThemeName) : 'novel');
  settings.design = {
    ...settings.design,
    trim: parseTrim(options.trim ?? meta.trim ?? '') ?? settings.design.trim,
  };
  const metadata = {
    ...meta,
    title: meta.title ?? title ?? name,
    authors: [meta.author ?? []].flat(),
    lang,
    direction: /^(ar|he|fa)\b/.test(lang) ? ('rtl' as const) : ('ltr' as const),
    modified: '2000-01-01T00:00:00Z',
    subjects: [],
    identifier: meta.identifier ?? 'urn:uuid:5f0c1c1e-6c0b-5a52-9d57-0e8a4b1f7a10',
    cover: cover?.asset,
  };
  const edition = { book: { metadata, sections, images }, settings, assets };
  return {
    ...(!hasErrors(found) && { edition }),
    diagnostics: foldRepeats(found),
    inputs: files.inputs,
    remote: false,
  };
}

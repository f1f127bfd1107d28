import { dirname, join, resolve } from 'node:path';
import type { Layer } from '../../../config/stated.js';
import { diagnostic, type Source } from '../../../diagnostics/diagnostic.js';
import { lineAt } from '../decode.js';
import type { BookFiles } from '../files.js';
import { LIMITS } from '../limits.js';
import { summaryOutline } from '../summary.js';
import { katexMacros } from './tool-macros.js';
import { asGroup, asText, type ToolProject, valueAt } from './tool-project.js';

/** The preprocessors whose work is done here too. */
const BUILT_IN = ['links', 'index', 'admonish', 'mermaid', 'graphviz', 'svgbob', 'katex', 'toc'];

export async function mdBook(text: string, path: string, files: BookFiles): Promise<ToolProject | undefined> {
  const file = files.name(path);
  const placeOf = (word: string): Source => ({ file, line: lineAt(text, text.indexOf(word) + 1) });
  const { parse, TomlError } = await import('smol-toml');
  let config: Record<string, unknown>;
  try {
    config = parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const reason = error.message.replace(/^Invalid TOML document: |\n.*/gs, '');
    const hint = text.split('\n')[error.line - 1]?.includes('\u00A0')
      ? 'The line has a no-break space.'
      : undefined;
    files.report(
      diagnostic('bad-syntax', `The TOML cannot be read: ${reason}.`, { file, line: error.line }, hint),
    );
    return undefined;
  }
  for (const name of Object.keys(asGroup(config.preprocessor)).filter((key) => !BUILT_IN.includes(key))) {
    const message = `The preprocessor "${name}" is not run, so what was written for it stays as it is.`;
    files.report(diagnostic('preprocessor-not-run', message, placeOf(`preprocessor.${name}`)));
  }
  const book = asGroup(config.book);
  const { title, authors, description, language, 'text-direction': dir } = book;
  const stated = Object.entries({ title, author: authors ?? book.author, description, lang: language, dir });
  const layer: Layer = {
    values: Object.fromEntries(stated.filter(([, value]) => value)),
    placeOf: ([key]) => placeOf(`\n${key === 'dir' ? 'text-direction' : String(key)}`),
    shared: true,
  };
  const source = resolve(dirname(path), asText(book.src, 'src'));
  const summary = join(source, 'SUMMARY.md');
  // mdBook makes parts of first-level headings alone. A summary without settings may be meant for GitBook.
  const partLevel = source === dirname(path) && !title ? undefined : 1;
  async function outline() {
    const listing = await files.text(summary);
    if (listing === undefined) return [];
    const entries = summaryOutline(listing, summary, files, partLevel);
    const at = { file: files.name(summary) };
    if (entries.length === 0)
      files.report(
        diagnostic(
          'empty-manuscript',
          `${at.file} lists no chapters.`,
          at,
          'Add lines such as - [Ebb](ebb.md).',
        ),
      );
    return entries;
  }
  const hiddenLines = asGroup(valueAt(config, 'output', 'html', 'code', 'hidelines'));
  const katex = valueAt(config, 'preprocessor', 'katex');
  const macrosName = asText(valueAt(katex, 'macros'), '');
  const macrosPath = join(dirname(path), macrosName);
  const listed = macrosName && (await files.quiet().optionalText(macrosPath, LIMITS.settingsBytes));
  const macros = listed ? [{ tex: katexMacros(listed), file: files.name(macrosPath) }] : [];
  const options = { hiddenLines, looseDollars: katex !== undefined };
  return { dialect: 'mdbook', source, layer, options, macros, outline };
}

import { createHash } from 'node:crypto';
import { dirname, join, parse, relative, sep } from 'node:path';
import { diagnostic } from '../../diagnostics/diagnostic.js';
import type { BookFiles } from './files.js';
import { type MappedText, remapped } from './mapped-text.js';
import { asText, valueAt } from './tools/tool-project.js';

/** The formats whose results Quarto may have kept, those with pictures for a screen first. */
const FORMATS = ['html', 'epub', 'docx', 'typ', 'tex'];

/** The folder at the start of a picture's address, where Quarto puts a cell's figures. Code and prose may name it too. */
const PICTURE_FOLDER = /(?<=\]\(<?|\bsrc=["'])[^/\n<>"]{1,200}?_files(?=\/(?:figure-|mediabag\/))/g;

/**
 * A Quarto document with its cells' output, as `_freeze` keeps it. That holds the prose too, so it is used only
 * while the file is the one that it was made from, which Quarto records by an MD5 hash.
 */
export async function frozenText(
  source: MappedText,
  path: string,
  project: string,
  files: BookFiles,
): Promise<MappedText> {
  const { dir, name } = parse(relative(project, path));
  const folder = join(project, '_freeze', dir, name);
  if (dir.startsWith('..') || !Array.isArray(await files.quiet().list(folder))) return source;
  const hash = createHash('md5').update(source.text).digest('hex');
  let stale: string | undefined;
  for (const results of FORMATS.map((format) => join(folder, 'execute-results', `${format}.json`))) {
    const json = await files.optionalText(results);
    if (json === undefined) continue;
    const frozen = parsed(json);
    const markdown = asText(valueAt(frozen, 'result', 'markdown'), '');
    stale ??= results;
    if (valueAt(frozen, 'hash') !== hash || !markdown) continue;
    const pictures = relative(dirname(path), folder).replaceAll(sep, '/');
    const moved = (written: string) => (written === `${name}_files` ? pictures : written);
    return remapped(markdown.replace(/\r\n?/g, '\n').replace(PICTURE_FOLDER, moved), source);
  }
  if (stale) {
    const message = `${files.name(stale)} was not made from this text, so the output in it is not used.`;
    files.report(diagnostic('left-out', message, source.origin(0), 'Render the file with Quarto again.'));
  }
  return source;
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { describe } from 'vitest';

export const ROOT = resolve(import.meta.dirname, '../..');

/** A path in the reference material that lies beside the checkout. */
export const shared = (...parts) => join(ROOT, '../shared', ...parts);

export const EPUBCHECK_JAR = process.env.EPUBCHECK_JAR ?? '/usr/share/java/epubcheck.jar';

/** A SWOP profile, as Debian's Ghostscript has it. */
export const GHOSTSCRIPT_PROFILE = '/usr/share/color/icc/ghostscript/default_cmyk.icc';

export const findProgram = (name) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));

const NOT_PROGRAMS = {
  '../shared': () => existsSync(shared('corpus')),
  epubcheck: () => existsSync(EPUBCHECK_JAR) && findProgram('java'),
  'ghostscript-profiles': () => existsSync(GHOSTSCRIPT_PROFILE),
  'fonts-noto-cjk': () => existsSync('/usr/share/fonts/opentype/noto/NotoSerifCJK-Regular.ttc'),
};

/** `describe` for tests that need outside things. Where one is absent, they are skipped under its name. */
export function describeWith(needs, title, body) {
  const absent = needs.filter((name) => !(NOT_PROGRAMS[name] ?? findProgram)(name));
  if (absent.length === 0) describe(title, body);
  else describe.skip(`${title} (needs ${absent.join(', ')})`, body);
}

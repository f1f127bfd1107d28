import { basename } from 'node:path';
import { CALIBRE_ENVIRONMENT } from './calibre.js';
import type { Dialect } from './conversion.js';
import type { KindleFormat } from './whole-file.js';

/** Calibre is made to mend untidy books. Left to itself it starts a page at any heading with "part" in it. */
const AS_WRITTEN = [
  '--chapter=/',
  '--page-breaks-before=/',
  '--disable-font-rescaling',
  '--disable-remove-fake-margins',
];

/** The EPUB has its own contents page. Compressing the text would take most of Calibre's time. */
const KINDLE_BOOK = ['--no-inline-toc', '--dont-compress'];

const FLAGS: Record<KindleFormat, string[]> = {
  // Both the old format and KF8, as KindleGen writes: each Kindle reads the best it can, and KFX is made from the KF8.
  mobi: ['--mobi-file-type=both', ...KINDLE_BOOK],
  azw3: KINDLE_BOOK,
  kfx: [],
};

/** Calibre moves the first and the last day of a month by one, unless it is given a time as well. */
function dateFlags(published = ''): string[] {
  return /^\d{4}-\d\d-\d\d$/.test(published) ? [`--pubdate=${published}T12:00:00+00:00`] : [];
}

export const calibreDialect: Dialect = {
  command: ({ source, target, to, folder, published }) => ({
    args: [source, target, ...AS_WRITTEN, ...FLAGS[to], ...dateFlags(published)],
    env: { ...CALIBRE_ENVIRONMENT, CALIBRE_TEMP_DIR: folder },
  }),
  successes: [0],
  progress(line) {
    const [, percent, stage] = /^(\d{1,3})% *(.*?)\.*$/.exec(line) ?? [];
    return percent
      ? { fraction: Math.min(Number(percent) / 100, 1), stage: stage || 'converting' }
      : undefined;
  },
  warning:
    /^\s*((Bad|Invalid|Failed to find) image|(Referenced file|Hyperlink target|TOC item) .* not found)/,
  // The last line of a Python traceback is the only one that is not indented.
  error: /^([\w.]*(Error|Exception)\b|error\b|Cannot read from)|: error: /i,
  noise: /^(qt\.|QStandardPaths|libEGL|MESA|Fontconfig|Traceback|InputFormatPlugin|on \S+$)/,
};

/** How far through its work KindleGen is when it prints each of these codes. */
const KINDLEGEN_STEPS: Record<string, { fraction: number; stage: string }> = {
  I1002: { fraction: 0.1, stage: 'parsing' },
  I1015: { fraction: 0.4, stage: 'building' },
  I1006: { fraction: 0.6, stage: 'resolving links' },
  I1041: { fraction: 0.9, stage: 'writing' },
};

export const kindlegenDialect: Dialect = {
  // It writes beside its input, and takes only a bare name for its output.
  command: ({ source, target }) => ({
    args: [source, '-c1', '-dont_append_source', '-locale', 'en', '-o', basename(target)],
  }),
  // 1 means built with warnings.
  successes: [0, 1],
  progress: (line) => KINDLEGEN_STEPS[/^Info\(\w+\):(I\d+)/.exec(line)?.[1] ?? ''],
  warning: /^Warning\(/,
  error: /^Error\(/,
  noise: /^(Info[(:]|\*+$| Amazon | A command line | Copyright )/,
};

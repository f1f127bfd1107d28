// pandoc and Typst, asked for what Codexis makes: the same trim, measure, face and size, with contents.
import { join } from 'node:path';
import { ROOT, run } from './measure.js';

const TEMPLATE = join(import.meta.dirname, 'peer.typ');

export function pandocToTypst(cwd, manuscript, ...flags) {
  return run('pandoc', [manuscript, '-t', 'typst', '--template', TEMPLATE, '-o', 'peer.typ', ...flags], {
    cwd,
  });
}

export function typst(cwd) {
  const fonts = ['--ignore-system-fonts', '--font-path', join(ROOT, 'lib/fonts')];
  return run('typst', ['compile', ...fonts, 'peer.typ', 'peer.pdf'], { cwd });
}

export async function peerPdf(cwd, manuscript, ...flags) {
  await pandocToTypst(cwd, manuscript, ...flags);
  await typst(cwd);
}

export function peerEpub(cwd, manuscript, ...flags) {
  return run('pandoc', [manuscript, '--toc', '-o', 'peer.epub', ...flags], { cwd });
}

export function peerHtml(cwd, manuscript, ...flags) {
  return run(
    'pandoc',
    [manuscript, '--toc', '--standalone', '--embed-resources', '-o', 'peer.html', ...flags],
    { cwd },
  );
}

/** The corpus novels head their chapters with `##`. */
export const NOVEL = '--shift-heading-level-by=-1';

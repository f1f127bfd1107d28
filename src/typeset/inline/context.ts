import type { Book } from '../../book/book.js';
import type { Block, Inline } from '../../book/nodes.js';
import { sectionBlocks, sectionInlines } from '../../book/walk.js';
import type { Design } from '../../config/settings.js';
import { clusterEnd } from '../../fonts/clusters.js';
import type { Fonts } from '../../fonts/fonts.js';
import { loadHyphenation } from './hyphenation.js';
import type { InlineContext } from './line.js';

/** All but Latin letters, common punctuation and spaces, which the bundled faces have. */
const UNCOMMON = /[^\s -~¡-ſ‐-—‘’“”…]/g;

const OTHER_SCRIPTS = /[\u0500-\u1dff\u2c00-\ud7ff\uf900-\uffef\u{1f000}-\u{3ffff}]+/gu;

/** Loads what this book's text needs, and nothing else. Afterwards `fonts.usedEnvironment` is settled for that text. */
export async function loadInlineContext(
  book: Book,
  design: Design,
  fonts: Fonts,
): Promise<Pick<InlineContext, 'fonts' | 'hyphenation' | 'images' | 'math'>> {
  const { lang, title, subtitle, authors, publisher, rights } = book.metadata;
  const languages = new Set([lang]);
  const texts = [title, subtitle, ...authors, publisher, rights, design.sceneBreak];
  texts.push(
    ...Object.values(design.runningHeadTexts ?? {}),
    ...book.sections.map(({ runningHead }) => runningHead),
  );
  let hasMath = false;
  for (const section of book.sections) {
    if (section.lang) languages.add(section.lang);
    for (const node of [...sectionBlocks(section), ...sectionInlines(section)]) {
      if ('lang' in node && node.lang) languages.add(node.lang);
      hasMath ||= 'mathml' in node;
      texts.push(ownText(node));
    }
  }

  const font = fonts.font({ family: 'body', lang });
  for (const cluster of uncommonClusters(texts)) {
    if (fonts.usedEnvironment) break;
    font.shape(cluster);
  }

  const hyphenation = loadHyphenation(languages, design.hyphenation);
  const math = hasMath ? (await import('./math-setter.js')).mathSetterFor(fonts, lang) : undefined;
  return { fonts, hyphenation, images: book.images, ...(math && { math }) };
}

function ownText(node: Block | Inline): string | undefined {
  if (node.kind === 'code') return node.lines.flatMap((line) => line.map(({ text }) => text)).join('');
  // Of a formula, only words in a script that the math font lacks are set in a text font.
  if ('mathml' in node) return node.mathml.match(OTHER_SCRIPTS)?.join('');
  if (node.kind === 'span') return node.ruby;
  return 'text' in node ? node.text : undefined;
}

function uncommonClusters(texts: readonly (string | undefined)[]): Set<string> {
  const clusters = new Set<string>();
  for (const text of texts) {
    UNCOMMON.lastIndex = 0;
    while (text && UNCOMMON.test(text)) {
      const start = UNCOMMON.lastIndex - 1;
      UNCOMMON.lastIndex = clusterEnd(text, start);
      clusters.add(text.slice(start, UNCOMMON.lastIndex));
    }
  }
  return clusters;
}

import { type Diagnostic, diagnostic, type Source } from '../../diagnostics/diagnostic.js';
import { scriptOf } from '../../fonts/scripts.js';
import type { InlineContext } from './line.js';
import { needsPatterns } from './patterns.js';
import { fontOf, type Piece } from './pieces.js';
import { LINE_BREAK, type Prose } from './prose.js';

/** What has been said about each section, known by its tags. A cached section must carry its own notices. */
const said = new WeakMap<object, Set<string>>();

function reportOnce(context: InlineContext, key: string, notice: () => Diagnostic): void {
  const keys = said.get(context.tags) ?? new Set();
  said.set(context.tags, keys);
  if (keys.has(key)) return;
  keys.add(key);
  context.report(notice());
}

/** Reports each character or whole script that no font has at its own line, and each of this machine's fonts that was used. */
export function reportFallbacks(
  { text }: Prose,
  pieces: readonly Piece[],
  at: Source | undefined,
  context: InlineContext,
): void {
  let counted = 0;
  let linesDown = 0;
  for (const { fragment, start, end, run } of pieces) {
    if (fragment?.origin === 'system') {
      const { face } = fragment.shaped;
      reportOnce(context, face, () =>
        diagnostic(
          'system-font',
          `Some characters are set in ${context.fonts.face(face).postscriptName}, a font of this machine.`,
          undefined,
          'To get the same pages on every machine, put a font that has them under "fonts.fallback".',
        ),
      );
    } else if (fragment?.origin === 'missing') {
      for (; counted < start; counted++)
        if (text[counted] === '\n' || text[counted] === LINE_BREAK) linesDown++;
      const place = at && { file: at.file, line: at.line + linesDown };
      const character = text.slice(start, end);
      const script = scriptOf(character, run.look.font.lang);
      const lacking =
        script && fontOf(run, context.fonts).shape(script.letter).origin === 'missing' && script.name;
      reportOnce(context, `${place?.file}:${place?.line} ${lacking || character}`, () =>
        lacking ? missingScript(lacking, place) : missingGlyph(character, place),
      );
    }
  }
}

/** It names no character, so that all of a script's warnings fold into one. */
function missingScript(name: string, at: Source | undefined): Diagnostic {
  return diagnostic(
    'missing-glyph',
    `There is no font for ${name} text, so stand-ins are printed.`,
    at,
    'Put a font that has it under "fonts.fallback", or install one.',
  );
}

function missingGlyph(character: string, at: Source | undefined): Diagnostic {
  const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  const shown = /[\p{L}\p{N}\p{P}\p{S}]/u.test(character) ? ` (${character})` : '';
  return diagnostic(
    'missing-glyph',
    `No font has U+${code}${shown}, so a stand-in is printed.`,
    at,
    'Put a font that has it under "fonts.fallback", or install one.',
  );
}

export function reportUnhyphenated({ runs }: Prose, context: InlineContext): void {
  for (const { look } of runs) {
    const { lang } = look.font;
    if (context.hyphenation.has(lang) || !needsPatterns(lang)) continue;
    reportOnce(context, `hyphenation ${lang}`, () =>
      diagnostic(
        'no-hyphenation',
        `There are no hyphenation patterns for the language "${lang}", so its words are not divided.`,
        undefined,
        'Type a soft hyphen (&shy;) where a long word may be divided.',
      ),
    );
  }
}

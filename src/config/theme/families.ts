import type { Design } from '../settings.js';
import type { FaceUse } from './style.js';

export interface Family {
  /** As its makers spell it. */
  title: string;
  /** Its regular face in `fonts/bundled.json`. The others add `-bold`, `-italic` or both. */
  face: string;
  /** What stands in for it where it is not to be had. */
  generic: 'serif' | 'sans-serif' | 'monospace';
}

/** The families that come with Codexis, by the names that a theme's `faces` use. */
export const FAMILIES = {
  literata: { title: 'Literata', face: 'serif', generic: 'serif' },
  'source-sans': { title: 'Source Sans 3', face: 'sans', generic: 'sans-serif' },
  'source-code-pro': { title: 'Source Code Pro', face: 'mono', generic: 'monospace' },
} as const satisfies Record<string, Family>;

export type FamilyName = keyof typeof FAMILIES;

/** Which of the author's `fonts` takes the place of a theme's face. Headings in the text's family follow the text. */
export function ownFontFor(
  { fonts, faces }: Pick<Design, 'fonts' | 'faces'>,
  use: FaceUse,
): 'body' | 'heading' | 'code' | undefined {
  if (use === 'sans') return undefined;
  const stated = use === 'display' ? 'heading' : use;
  if (fonts[stated]) return stated;
  return stated === 'heading' && faces[use] === faces.body && fonts.body ? 'body' : undefined;
}

import type { Design } from '../settings.js';
import type { FaceUse } from './style.js';

export interface Family {
  /** As its makers spell it. */
  title: string;
  /** Its regular face in `fonts/bundled.json`. Any others add `-bold`, `-italic` or both. */
  face: string;
  /** CSS's generic family, for a reader that lacks the font. */
  generic: 'serif' | 'sans-serif' | 'monospace';
  /** The size at which it looks as large as Literata does at 1, and takes as much room. */
  scale?: number;
  /** Its licence reserves its name for unchanged copies, so an ebook carries its files whole. */
  reservedName?: boolean;
}

const BUNDLED = {
  literata: { title: 'Literata', face: 'serif', generic: 'serif' },
  alegreya: { title: 'Alegreya', face: 'alegreya', generic: 'serif', scale: 1.1 },
  baskervville: { title: 'Baskervville', face: 'baskervville', generic: 'serif', scale: 1.05 },
  'brygada-1918': { title: 'Brygada 1918', face: 'brygada-1918', generic: 'serif' },
  'eb-garamond': { title: 'EB Garamond', face: 'eb-garamond', generic: 'serif', scale: 1.15 },
  piazzolla: { title: 'Piazzolla', face: 'piazzolla', generic: 'serif' },
  spectral: { title: 'Spectral', face: 'spectral', generic: 'serif', scale: 1.03 },
  'stix-two-text': { title: 'STIX Two Text', face: 'stix-two-text', generic: 'serif', scale: 1.05 },
  vollkorn: { title: 'Vollkorn', face: 'vollkorn', generic: 'serif', scale: 1.03 },
  cinzel: { title: 'Cinzel', face: 'cinzel', generic: 'serif' },
  'cinzel-decorative': {
    title: 'Cinzel Decorative',
    face: 'cinzel-decorative',
    generic: 'serif',
    reservedName: true,
  },
  'cormorant-garamond': {
    title: 'Cormorant Garamond',
    face: 'cormorant-garamond',
    generic: 'serif',
    scale: 1.18,
  },
  'great-vibes': { title: 'Great Vibes', face: 'great-vibes', generic: 'serif' },
  jost: { title: 'Jost', face: 'jost', generic: 'sans-serif' },
  oswald: { title: 'Oswald', face: 'oswald', generic: 'sans-serif' },
  'source-sans': { title: 'Source Sans 3', face: 'sans', generic: 'sans-serif', reservedName: true },
  'source-code-pro': { title: 'Source Code Pro', face: 'mono', generic: 'monospace', reservedName: true },
} as const satisfies Record<string, Family>;

export type FamilyName = keyof typeof BUNDLED;

/** The families that come with Codexis, by the names that `faces` uses. */
export const FAMILIES: Record<FamilyName, Family> = BUNDLED;

export const FAMILY_NAMES = Object.keys(FAMILIES) as FamilyName[];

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

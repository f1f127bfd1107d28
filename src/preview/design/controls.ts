// The settings that the design panel offers. Nothing else can be written from the page.
import type { Stated } from '../../config/schema.js';
import type { Design } from '../../config/settings.js';
import { BUNDLED_THEMES, isThemeFile, THEME_NAMES } from '../../config/theme/bundled.js';
import { drawingOf } from '../../config/theme/drawings.js';
import { FAMILIES, type FamilyName } from '../../config/theme/families.js';
import { DRAWING_NAMES } from '../../config/theme/ornaments.js';
import { pathOf } from '../../config/theme/outlines.js';
import { bundledTheme } from '../../config/theme/theme.js';
import { inches, parseTrim } from '../../config/trim.js';
import type { Control, Option } from '../protocol.js';

const options = (labels: Record<string, string>): Option[] =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

const capitalised = (name: string) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll('-', ' ');

const TRIMS = options({
  pocket: '4.25 × 6.87 in, pocket',
  '5x8': '5 × 8 in',
  '5.25x8': '5.25 × 8 in',
  '5.5x8.5': '5.5 × 8.5 in, digest',
  '6x9': '6 × 9 in, trade',
  '7x10': '7 × 10 in',
  '7.5x9.25': '7.5 × 9.25 in',
  '8x10': '8 × 10 in',
  letter: '8.5 × 11 in, letter',
  'b-format': '129 × 198 mm, B format',
  demy: '138 × 216 mm, demy',
  a5: '148 × 210 mm, A5',
  royal: '156 × 234 mm, royal',
  a4: '210 × 297 mm, A4',
});

/** The families that are made for long text, and have an italic. */
const TEXT_FACES: FamilyName[] = [
  'alegreya',
  'baskervville',
  'brygada-1918',
  'eb-garamond',
  'literata',
  'piazzolla',
  'spectral',
  'stix-two-text',
  'vollkorn',
  'source-sans',
];

const SIZES = [9, 9.5, 10, 10.5, 11, 11.5, 12, 12.5, 13, 14, 16, 18];

const HEADS = options({ author: 'Author', title: 'Book’s title', chapter: 'Chapter', none: 'Nothing' });

/** A key is a setting's path, with dots. */
export const CONTROLS: Control[] = [
  {
    key: 'theme',
    label: 'Theme',
    shape: 'thumbnails',
    options: THEME_NAMES.toSorted((a, b) => Number(b === 'novel') - Number(a === 'novel')).map((value) => ({
      value,
      label: capitalised(value),
      description: String(BUNDLED_THEMES[value]?.description),
    })),
  },
  { key: 'trim', group: 'Page and type', label: 'Trim', shape: 'list', options: TRIMS },
  {
    key: 'faces.body',
    label: 'Typeface',
    shape: 'list',
    options: TEXT_FACES.map((value) => ({ value, label: FAMILIES[value].title })),
  },
  {
    key: 'font-size',
    label: 'Size',
    shape: 'list',
    options: SIZES.map((size) => ({ value: String(size), label: `${size} pt` })),
  },
  {
    key: 'chapter-opener.number',
    group: 'Chapters',
    label: 'Number',
    shape: 'list',
    options: options({ 'as-typed': 'As typed', numeral: '1, 2, 3', word: 'One, Two', roman: 'I, II, III' }),
  },
  {
    key: 'chapter-opener.align',
    label: 'Heading',
    shape: 'buttons',
    options: options({ center: 'Centred', start: 'At the side' }),
  },
  {
    key: 'chapter-opener.first-words',
    label: 'First words',
    shape: 'buttons',
    options: options({ plain: 'Plain', 'small-caps': 'Small caps', 'drop-cap': 'Drop cap' }),
  },
  {
    key: 'chapter-start',
    label: 'Start on',
    shape: 'buttons',
    options: options({ right: 'A right page', any: 'Any page' }),
  },
  { key: 'running-heads.left', group: 'Running heads', label: 'Left page', shape: 'list', options: HEADS },
  { key: 'running-heads.right', label: 'Right page', shape: 'list', options: HEADS },
  {
    key: 'scene-break',
    label: 'Scene break',
    shape: 'ornaments',
    options: [
      ...DRAWING_NAMES.map((value) => {
        const { outlines, width, height } = drawingOf(value);
        return { value, label: capitalised(value), drawing: { path: pathOf(outlines), width, height } };
      }),
      ...options({ '* * *': '* * *', blank: 'Blank line' }),
    ],
  },
];

/** What each control stands at in a book, whoever set it. A value that is no option is shown as it is. */
export function valuesInForce(theme: string, stated: Stated, design: Design): Record<string, string> {
  const files = [...(isThemeFile(theme) ? [] : bundledTheme(theme)), stated];
  const opener = Object.assign({}, ...files.map((file) => file['chapter-opener']));
  const { trim, runningHeads, runningHeadTexts } = design;
  const named = TRIMS.find(({ value }) => JSON.stringify(parseTrim(value)) === JSON.stringify(trim));
  const mark = design.sceneBreakBlank ? 'blank' : (design.sceneBreakDrawing ?? design.sceneBreak);
  const size = SIZES.includes(design.fontSize) ? String(design.fontSize) : `${design.fontSize} pt`;
  return {
    theme,
    trim: named?.value ?? `${inches(trim.width)} × ${inches(trim.height)} in`,
    'faces.body': design.fonts.body ? 'Your own font' : design.faces.body,
    'font-size': size,
    'chapter-opener.number': opener.number ?? 'as-typed',
    'chapter-opener.align': opener.align ?? '',
    'chapter-opener.first-words': design.opener.firstWords,
    'chapter-start': design.chapterStart ?? 'right',
    'running-heads.left': runningHeadTexts?.left ?? runningHeads.left,
    'running-heads.right': runningHeadTexts?.right ?? runningHeads.right,
    'scene-break': typeof stated['scene-break'] === 'object' ? 'Your picture' : mark,
  };
}

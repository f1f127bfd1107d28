import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { type FontFile, systemFontFiles } from './environment.js';
import type { FaceId } from './face.js';
import { excerpt, hasOutlines, type ReadBytes, readTables, type Tables } from './font-tables.js';
import { Typeface } from './typeface.js';

/** A face of this machine, known by its name, style and characters, but not yet read. */
export interface SystemFace {
  id: FaceId;
  weight: number;
  italic: boolean;
  summary: Pick<Typeface, 'postscriptName' | 'hasCharacter'>;
}

interface Preference {
  lang: string;
  serif: boolean;
  bold: boolean;
}

const SYSTEM_ID = /^system:(\d+):(.+)$/s;

/** The bits of the OS/2 table's `fsType` by which a licence forbids embedding outlines, or a subset of them. */
const USAGE = 0x000e;
const RESTRICTED = 0x0002;
const NO_SUBSET_OF_OUTLINES = 0x0300;

/** Han characters are drawn differently in each region. These are the usual faces of Linux, macOS and Windows. */
const REGIONAL_NAMES = {
  JP: /CJKjp|JP\b|^Hira(?!ginoSansGB)|^Yu(Min|Goth)|^MS-[PU]?I?(Mincho|Gothic)|^Meiryo|^IPA|^Takao/,
  KR: /CJKkr|KR?\b|^Apple(SD|Myungjo|Gothic)|^Malgun|^Batang|^Gulim|^Nanum/,
  HK: /CJKhk|HK/,
  TW: /CJKtc|T[CW]\b|JhengHei|MingLiU/,
  CN: /CJKsc|(SC|CN|GB)\b|YaHei|^N?Sim(Sun|Hei)|^ST(Song|Heiti)|^WenQuanYi/,
};
const SERIF_NAMES = /Serif|Min(cho|Pro|g)|Song|Sun|Myungjo|Myeongjo|Batang|Times/;

/** Fonts that draw a placeholder for every character. */
const PLACEHOLDER_NAMES = /LastResort|Blank|NotDef/i;

export function isSystemFace(id: FaceId): boolean {
  return SYSTEM_ID.test(id);
}

/** Its file is not read again if one of the `opened` faces comes from it. */
export function openSystemFace(id: FaceId, opened: Iterable<Typeface>): Typeface {
  const [, index, path] = SYSTEM_ID.exec(id) ?? [];
  if (!path) throw new Error(`There is no face ${id}.`);
  const sibling = [...opened].find((face) => SYSTEM_ID.exec(face.id)?.[2] === path);
  return new Typeface(id, sibling?.bytes ?? readFileSync(path), Number(index));
}

/** Every face of this machine that a PDF can and may embed. */
export function systemFaces(): SystemFace[] {
  return systemFontFiles().flatMap(facesIn);
}

function facesIn({ path, size }: FontFile): SystemFace[] {
  let file: number | undefined;
  try {
    const descriptor = openSync(path, 'r');
    file = descriptor;
    const read: ReadBytes = (offset, length) => {
      const bytes = Buffer.allocUnsafe(Math.min(length, size));
      return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, offset));
    };
    return readTables(read).flatMap((tables, index) => describe(`system:${index}:${path}`, tables, read));
  } catch {
    // A damaged font that happens to be installed is no fault of the book.
    return [];
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

function describe(id: FaceId, tables: Tables, read: ReadBytes): SystemFace[] {
  const place = tables.get('OS/2');
  if (!place || !hasOutlines(tables)) return [];
  const os2 = read(place.offset, place.length);
  const licence = os2.readUInt16BE(8);
  if ((licence & USAGE) === RESTRICTED || licence & NO_SUBSET_OF_OUTLINES) return [];
  const summary = new Typeface(id, excerpt(read, tables, ['cmap', 'maxp', 'name']));
  if (!summary.postscriptName || PLACEHOLDER_NAMES.test(summary.postscriptName)) return [];
  return [{ id, weight: os2.readUInt16BE(4), italic: (os2.readUInt16BE(62) & 1) === 1, summary }];
}

function hanRegion(lang: string): keyof typeof REGIONAL_NAMES {
  if (/^ja\b/i.test(lang)) return 'JP';
  if (/^ko\b/i.test(lang)) return 'KR';
  if (/^(zh|yue)-(.+-)?hans\b/i.test(lang)) return 'CN';
  if (/^yue\b|^zh-(.+-)?(hk|mo)\b/i.test(lang)) return 'HK';
  return /^zh-(.+-)?(hant|tw)\b/i.test(lang) ? 'TW' : 'CN';
}

/** The most fitting first. Ties go by name, so that the choice does not depend on where fonts are installed. */
export function rankFaces(faces: readonly SystemFace[], { lang, serif, bold }: Preference): SystemFace[] {
  const region = hanRegion(lang);
  const ranked = faces.map((face) => {
    const name = face.summary.postscriptName;
    // Each fault outweighs all that follow it.
    const faults = [
      face.italic,
      !REGIONAL_NAMES[region].test(name),
      region === 'HK' && !REGIONAL_NAMES.TW.test(name),
      face.weight >= 600 !== bold,
      /Mono|Condensed|Narrow|UI\b/.test(name),
      SERIF_NAMES.test(name) !== serif,
      face.weight !== (bold ? 700 : 400),
      !name.startsWith('Noto'),
    ];
    return { face, key: `${faults.map(Number).join('')}${name}` };
  });
  return ranked.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key)).map(({ face }) => face);
}

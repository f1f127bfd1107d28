/** Han, kana and Bopomofo with their punctuation and full-width forms: written without spaces, each on its own square. */
const IDEOGRAPHIC =
  /[\u2e80-\u2fff\u3001-\u312f\u3190-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff01-\uff9f\uffe0-\uffe6\ud840-\ud8bf]/;
const FIRST_IDEOGRAPHIC = 0x2e80;

/** Whether the character that starts at `at` is ideographic. */
export function isIdeographic(text: string, at: number): boolean {
  return text.charCodeAt(at) >= FIRST_IDEOGRAPHIC && IDEOGRAPHIC.test(text.charAt(at));
}

export function followsIdeograph(text: string, at: number): boolean {
  const code = text.charCodeAt(at - 1);
  return isIdeographic(text, code >= 0xdc00 && code <= 0xdfff ? at - 2 : at - 1);
}

/** Marks that Chinese and Japanese share with European languages, and draw on a square of their own. */
const SHARED_MARKS = '“”‘’…—';
const LONGEST_ROW_OF_MARKS = 8;

/** Whether a shared mark belongs to ideographs: its row of marks touches one, and no space. */
export function isSquareMark(text: string, at: number): boolean {
  const isShared = (index: number) => SHARED_MARKS.includes(text[index] ?? ' ');
  if (!isShared(at)) return false;
  let [start, end] = [at, at + 1];
  while (at - start < LONGEST_ROW_OF_MARKS && isShared(start - 1)) start--;
  while (end - at < LONGEST_ROW_OF_MARKS && isShared(end)) end++;
  if (text[start - 1] === ' ' || text[end] === ' ') return false;
  return followsIdeograph(text, start) || isIdeographic(text, end) || end - start === text.length;
}

/** Japanese or Korean, where text shows by its kana or Hangul that its Han characters are one of these. */
export function evidentLanguage(text: string): string | undefined {
  const [sign] = /[ぁ-ヺ가-힣]/.exec(text) ?? [];
  return sign && (sign < '가' ? 'ja' : 'ko');
}

/** The spaces of a set width, in ems. They are measured here because few fonts have them all. */
export const FIXED_SPACES = new Map([
  [0x2000, 1 / 2],
  [0x2001, 1],
  [0x2002, 1 / 2],
  [0x2003, 1],
  [0x2004, 1 / 3],
  [0x2005, 1 / 4],
  [0x2006, 1 / 6],
  [0x2007, 0.56],
  [0x2008, 1 / 4],
  [0x2009, 1 / 6],
  [0x200a, 1 / 12],
  [0x200b, 0],
  [0x202f, 1 / 6],
  [0x205f, 2 / 9],
  [0x3000, 1],
]);

/** Whether a UTF-16 unit is white space of any kind. */
export function isSpace(code: number): boolean {
  if (code <= 0x20) return true;
  if (code < 0x2000) return code === 0xa0 || code === 0x85;
  return (
    code <= 0x200b ||
    code === 0x2028 ||
    code === 0x2029 ||
    code === 0x202f ||
    code === 0x205f ||
    code === 0x3000
  );
}

export function isBreakingSpace(code: number): boolean {
  return isSpace(code) && code !== 0xa0 && code !== 0x2007 && code !== 0x202f;
}

const MONTHS = 12;

/** A date as `YYYY`, `YYYY-MM` or `YYYY-MM-DD`, where it can be read in only one way. */
export function isoDate(text: string, lang: string): string | undefined {
  const yearFirst = /^(\d{4})(?:[-/.年](\d\d?)(?:[-/.月](\d\d?))?)?[年月日]?(?:[T ]\d\d:\d\d.*)?$/.exec(text);
  if (yearFirst) return assemble(yearFirst.slice(1).filter(Boolean).map(Number));

  const [one, two, year] = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (one && two && year) {
    const certain = one === two || Math.max(one, two) > MONTHS;
    return assemble(certain ? [year, Math.min(one, two), Math.max(one, two)] : [year]);
  }

  const numbers = text.match(/\d+/g) ?? [];
  const years = numbers.filter((digits) => digits.length === 4);
  const days = numbers.filter((digits) => digits.length <= 2);
  if (years.length !== 1) return undefined;
  const month = monthNamed(text, lang);
  return assemble([...years, ...(month ? [month, ...(days.length === 1 ? days : [])] : [])].map(Number));
}

/** By its name or the start of it, in the book's language or in English. */
function monthNamed(text: string, lang: string): number | undefined {
  const words: string[] = text.toLowerCase().match(/[\p{L}\p{M}]{3,}/gu) ?? [];
  for (const locale of [lang, 'en']) {
    // Some languages inflect a month's name when it follows a day.
    for (const options of [{ month: 'long' }, { month: 'long', day: 'numeric' }] as const) {
      const format = new Intl.DateTimeFormat(locale, { ...options, calendar: 'gregory', timeZone: 'UTC' });
      for (let month = 1; month <= MONTHS; month++) {
        const name = format.formatToParts(Date.UTC(2000, month - 1)).find(({ type }) => type === 'month');
        if (words.some((word) => name?.value.toLowerCase().startsWith(word))) return month;
      }
    }
  }
  return undefined;
}

function assemble(parts: number[]): string | undefined {
  const iso = parts.map((part, index) => String(part).padStart(index === 0 ? 4 : 2, '0')).join('-');
  const date = new Date(iso);
  return !Number.isNaN(date.getTime()) && date.toISOString().startsWith(iso) ? iso : undefined;
}

/** Stands in for the clock when nothing gives a time. A zip file cannot hold one before 1980. */
const FIXED_TIME = '2000-01-01';

/** When the book was last changed: `SOURCE_DATE_EPOCH`, or else its date, or else a fixed time. */
export function modifiedTime(published: string | undefined): string {
  const seconds = /^\d{1,11}$/.exec(process.env.SOURCE_DATE_EPOCH ?? '')?.[0];
  const time = new Date(seconds ? Number(seconds) * 1000 : (published ?? FIXED_TIME));
  return time.toISOString().replace(/\.\d+Z$/, 'Z');
}

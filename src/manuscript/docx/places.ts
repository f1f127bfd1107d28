import type { Paragraph } from './model.js';

const FIRST_WORDS = 8;
const LONGEST_EXCERPT = 60;

function firstWords(text: string): string {
  const words = text.slice(0, 4 * LONGEST_EXCERPT).split(/\s+/);
  const start = [...words.slice(0, FIRST_WORDS).join(' ')].slice(0, LONGEST_EXCERPT).join('');
  return start.length < words.join(' ').length ? `${start}…` : start;
}

/**
 * For each paragraph's number, words by which an author can find it, since Word shows no such numbers: its chapter,
 * and how it begins. `notes` are by the number of the paragraph that refers to them.
 */
export function describePlaces(paragraphs: readonly Paragraph[], notes: [number, Paragraph[]][]): string[] {
  const places: string[] = [];
  const chapters: string[] = [];
  const isChapter = ({ role, level }: Paragraph) => role === 'heading' && level === 1;
  const hasParts = paragraphs.some(
    ({ role, level, text }) => role === 'heading' && level === 2 && /^chapter\b/i.test(text),
  );
  let chapter = '';
  let latest = '';
  const describe = (within: string, words: string) => [within, words].filter(Boolean).join(', ');
  for (const paragraph of paragraphs.toSorted((one, other) => one.line - other.line)) {
    const { line, text, role, level } = paragraph;
    while (places.length < line)
      chapters[places.push(describe(chapter, latest && `after “${latest}”`)) - 1] = chapter;
    const opens = isChapter(paragraph) || (hasParts && role === 'heading' && level === 2);
    if (opens) chapter = firstWords(text);
    const own = text ? `“${firstWords(text)}”` : latest && `after “${latest}”`;
    const lastLine = line + text.split('\n').length - 1;
    for (let number = line; number <= lastLine; number++) {
      if (text || !places[number]) places[number] = opens ? chapter : describe(chapter, own);
      chapters[number] = chapter;
    }
    latest = firstWords(text) || latest;
  }
  const end = describe(chapter, latest && `after “${latest}”`);
  for (const [reference, own] of notes) {
    for (const { line, text } of own) {
      while (places.length < line) places.push(end);
      for (let number = line; number < line + text.split('\n').length; number++)
        places[number] = describe(chapters[reference] ?? '', `the note “${firstWords(text)}”`);
    }
  }
  places.push(end);
  return places;
}

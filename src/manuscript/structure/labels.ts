import type { Section } from '../../book/book.js';
import type { Inline } from '../../book/nodes.js';
import { plainText } from '../../book/walk.js';

/** What a heading calls itself. An `episode` is an act, a canto or the like; a `numeral` has no word. */
export type LabelKind = 'part' | 'chapter' | 'appendix' | 'episode' | 'numeral';

interface Label {
  kind: LabelKind;
  /** Such as `Chapter 1`, and the `: ` after it. */
  label: string;
  separator: string;
}

const KINDS = new Map(
  (
    [
      [
        'part',
        'part book volume vol teil buch band partie livre tome parte libro livro tomo volumen deel boek część księga tom часть книга том частина μέρος βιβλίο τόμος del bok bog osa kirja část díl kniha kısım kitap الجزء الباب חלק ספר भाग खंड 部 部分 卷 巻 篇 編 부 권',
      ],
      [
        'chapter',
        'chapter kapitel chapitre capítulo capitulo capitolo hoofdstuk rozdział глава розділ κεφάλαιο kapittel luku kapitola bölüm الفصل פרק अध्याय 章 回 話 장',
      ],
      [
        'appendix',
        'appendix annex anhang annexe appendice apéndice anexo apêndice bijlage dodatek załącznik приложение додаток παράρτημα bilaga bilag vedlegg liite příloha ek الملحق נספח परिशिष्ट 付録 附录 附錄 부록',
      ],
      [
        'episode',
        'act scene canto stave letter lesson episode akt aufzug szene acte scène acto escena atto scena ato cena bedrijf действие 幕',
      ],
    ] satisfies [LabelKind, string][]
  ).flatMap(([kind, words]) => words.split(' ').map((word) => [word, kind] as const)),
);

const ROMAN = /^(?=.)c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})$/;

/** Numbers in words, cardinal and ordinal. Outside English they are stems, to which an ending or a compound is added. */
const NUMBER_WORDS = [
  /^(?:(?:the|and|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ieth)|hundred|zero|first|second|third|fifth|eighth|ninth|twelfth|last)(?:th)?(?:[- ]|$))+$/,
  /^(?:eins|(?:erst|zweit|dritt|viert|fünft|sechst|sieb(?:en)?t|acht|neunt|zehnt|elft|zwölft|letzt|\p{L}+(?:zehnt|[zß]igst))e[rs]|zwei|drei|vier|fünf|sechs|sieben|acht|neun|elf|zwölf|\p{L}*(?:zehn|zig))$/u,
  /^(?:une?|deux|trois|quatre|cinq|sept|huit|neuf|dix|onze|douze|treize|quatorze|quinze|seize|vingt|premi(?:er|ère)|seconde|[\p{L}-]+ième)$/u,
  /^(?:un[oa]|uma?|d[ou][se]|dois|tr[eê]s?|[cq]uatt?ro|cinco|cinque|seis?|si?ett?e|o(?:ch|tt|it)o|n(?:ue|o)ve|di?e(?:z|ci)|once|doce|prim(?:er|eir)?[oa]?|se[gc][uo]nd[oa]|ter(?:cer|ceir|z)[oa]?|[cq]uart[oa]|quint[oa]|se[xs]t[oa]|s[ée][pt]?tim[oa]|o[cit]tav[oa]|no(?:ve)?n[oa]|d[ée]cim[oa])$/,
  /^(?:[eé][eé]n|eerste|achtste|derde|(?:twee|drie|vier|vijf|zes|zeven|negen|tien|elf|twaalf)(?:de)?|ett|två|to|tre|fyra|fire|fem|första|første|andra|anden|andre|tredje)$/,
  /^(?:pierwsz|drug|trzec|czwart|piąt|szóst|siódm|ósm|dziewiąt|dziesiąt|\p{L}+nast|перв|втор|трет|четв[её]рт|пят|шест|седьм|восьм|девят|десят|\p{L}+дцат|перш|друг|πρώτ|δεύτερ|τρίτ|τέταρτ|πέμπτ|έκτ|έβδομ|όγδο|ένατ|δέκατ)\p{L}{1,2}$/u,
  /^(?:الأول|الثاني|الثالث|الرابع|الخامس|ראשון|שני|שלישי|רביעי|חמישי|एक|दो|तीन|चार|पाँच|birinci|ikinci|üçüncü)$/,
];

function isNumber(text: string): boolean {
  const lower = text.toLowerCase();
  if (/^\p{Nd}+(?:\.\d+)*[a-z]?$/u.test(lower) || ROMAN.test(lower) || /^\p{Lu}$/u.test(text)) return true;
  return !/^(the|and)$/.test(lower) && NUMBER_WORDS.some((pattern) => pattern.test(lower));
}

const LONGEST_LABEL = 60;
const MOST_WORDS = 5;
const SEPARATOR = /^(?:\s*[.:：、)]+\s*(?:[-–—]+\s*)?|\s*[–—]+\s*|\s*-{2,}\s*|\s+-\s+|\s+(?=\P{Ll})|$)/u;
const ORDINAL_FIRST =
  /^(?:(?![第제])(\d+\.?|\p{L}[\p{L}-]*) (\p{L}+)|[第제] ?([\d０-９一二三四五六七八九十百千零〇两]+) ?(部分|\p{L}))/u;
const NUMERAL =
  /^(?:\d{1,3}(?=$|[.:)]\s|\.$|\s*[–—]\s*\D| -+ \D)|[IVXL]+(?=\.?$|(?:[.:]| [-–—]+)\s+(?![IVXL]+$)\P{Ll}))/u;

/** The label that a heading's text opens with: `Chapter 1`, `BOOK ONE`, `Erstes Kapitel`, `第三章`, or a bare `12.`. */
export function labelOf(title: string): Label | undefined {
  const text = title.slice(0, LONGEST_LABEL * 2);
  const ending = (kind: LabelKind | undefined, label: string | undefined): Label | undefined => {
    const separator = kind && label ? SEPARATOR.exec(text.slice(label.length))?.[0] : undefined;
    // Without punctuation, "Book I Never Wrote" and "Act A Fool" are only titles.
    const isDoubtful =
      separator?.trim() === '' &&
      separator !== '' &&
      kind !== 'appendix' &&
      kind !== 'chapter' &&
      /\s[AI]$/.test(label ?? '');
    return kind && label && separator !== undefined && !isDoubtful ? { kind, label, separator } : undefined;
  };
  const [opening = '', word = ''] = /^([付附][録录錄]|[^\s\d.]+)\.?\s*/.exec(text) ?? [];
  const kind = KINDS.get(word.toLowerCase());
  if (kind) {
    const ends = [...text.slice(opening.length).matchAll(/[\p{L}\p{M}\p{N}]+/gu)].slice(0, MOST_WORDS);
    // Only a number in words goes on after a space, as in "Twenty One".
    const isWords = !/^\d+\.?\s|^[IVXLC]+\b/.test(text.slice(opening.length));
    for (const { index, 0: last } of isWords ? ends.reverse() : ends.slice(0, 1)) {
      const label = text.slice(0, opening.length + index + last.length);
      const found = isNumber(label.slice(opening.length)) && ending(kind, label);
      if (found) return found;
    }
  }

  const [label, ordinal, noun, count, counter] = ORDINAL_FIRST.exec(text) ?? [];
  // "Second Book" is a label and "One Book" is not.
  const isOrdinal =
    ordinal !== undefined &&
    /^\d+\.$|(?:st|nd|rd|th|te[rs]?|ère|ème|ier|de|[aoя]|nci)$/i.test(ordinal) &&
    !/^two$/i.test(ordinal);
  const isCounted = count !== undefined || (isOrdinal && isNumber(ordinal.replace(/\.$/, '')));
  const found = isCounted ? ending(KINDS.get((noun ?? counter ?? '').toLowerCase()), label) : undefined;
  return found ?? ending('numeral', NUMERAL.exec(text)?.[0]);
}

/** A chapter's label that is abbreviated or runs on, and so is not set apart: `Chap. V`, `Chapter #5`, `Chapter 8, in which`. */
export function looseChapterOf(title: string): Label | undefined {
  const tidied = title
    .slice(0, LONGEST_LABEL)
    .replace(/^ch(?:ap)?\. ?/i, 'Chapter ')
    .replace(/ #(?=\d)/, ' ')
    .replace(/(?:,(?! *\d)| in which\b|(?<=\d)-(?=\p{L})).*/su, '');
  const found = tidied === title ? undefined : labelOf(tidied);
  return found?.kind === 'chapter' ? found : undefined;
}

/** `inlines` without their first characters. Anchors and note references among those stay. */
function withoutStart(inlines: readonly Inline[], left: { characters: number }): Inline[] {
  return inlines.flatMap((inline): Inline[] => {
    if (left.characters <= 0 || inline.kind === 'anchor' || inline.kind === 'note-reference') return [inline];
    if ('children' in inline) {
      const children = withoutStart(inline.children, left);
      return children.length > 0 ? [{ ...inline, children }] : [];
    }
    const whole = plainText([inline]);
    const text = whole.slice(left.characters);
    left.characters -= whole.length;
    if (inline.kind === 'image') return [inline];
    return text ? [{ kind: inline.kind === 'inline-code' ? 'inline-code' : 'text', text }] : [];
  });
}

/** A title on two levels, if it opens with a label. */
export function openerOf(title: readonly Inline[]): Section['opener'] {
  const found = labelOf(plainText(title));
  if (!found) return undefined;
  const { label, separator } = found;
  return { label, separator, title: withoutStart(title, { characters: label.length + separator.length }) };
}

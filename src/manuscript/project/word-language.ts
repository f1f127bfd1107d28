// Tells some languages in the Latin script apart by their commonest words.

const COMMON_WORDS = {
  de: 'der die und das nicht ist ich zu mit sich',
  fr: 'le les et des est une dans pas qui il',
  es: 'el los las y del una con por su pero',
  it: 'il di che non per della è gli una sono',
  pt: 'não uma os do da em com ao é mas',
  nl: 'het een van ik niet dat zijn op te voor',
  pl: 'się nie że na jest jak ale po w z',
  sv: 'och att det som är på inte jag för med',
};

/** English, and near neighbours of those languages that would otherwise be taken for them. */
const OTHERS = [
  'the and of to that was with is it you',
  'og at det som er på ikke jeg til med',
  'el els les i amb per una del és va',
  'se sa je že na v a ale po z',
  'die nie sy vir hy ek wat hulle baie ook',
];

const CHARACTERS_TRIED = 4000;
const FEWEST_COMMON = 20;
/** One or two of them alone may be names, or the letters of formulas. */
const FEWEST_KINDS = 5;
/** How many times the words of any other language it must have. */
const LEAST_LEAD = 1.5;

/** Nothing for English, for a short text, or where no language leads clearly. */
export function languageByWords(prose: string): string | undefined {
  const words = prose
    .slice(0, CHARACTERS_TRIED)
    .toLowerCase()
    .split(/[^a-z\xE0-\u017F]+/);
  const foundOf = (list: string) => {
    const common = new Set(list.split(' '));
    return words.filter((word) => common.has(word));
  };
  const [best, next] = [
    ...Object.entries(COMMON_WORDS).map(([lang, list]) => ({ lang, found: foundOf(list) })),
    ...OTHERS.map((list) => ({ lang: undefined, found: foundOf(list) })),
  ].sort((a, b) => b.found.length - a.found.length);
  if (!best || !next || new Set(best.found).size < FEWEST_KINDS) return undefined;
  return best.found.length >= Math.max(FEWEST_COMMON, LEAST_LEAD * next.found.length) ? best.lang : undefined;
}

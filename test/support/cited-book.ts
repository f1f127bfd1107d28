// A made-up book with many citations, the same for a given size.
const FAMILIES =
  `Abara Brandt Castellanos Dufresne Eze Fairweather Grønning Halloran Iwasaki Jovanović Kowalczyk Lindqvist
  M{\\"u}ller Nakamura Oyelaran Pemberton Quiroga Rasmussen Sandoval Thibodeaux`.split(/\s+/);
const GIVEN = ['Ada', 'Bruno K.', 'Chiara', 'Dmitri', "Ren{\\'e}e", 'Farid', 'Greta L.'];
const SUBJECTS = [
  'Tides',
  'Harbour Walls',
  'Salt Marshes',
  'Storm Surges',
  'Ferries',
  'Sea Charts',
  'Lighthouses',
];
const SETTINGS = [
  'of the {North Sea}',
  'in Winter',
  'and Their Keepers',
  'after the Flood',
  'on {NOAA} Records',
];

export function citedBook(citations, works = citations / 2) {
  let seed = 7;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const pick = (list) => list[below(list.length)];
  // A family name has one given name, so that works differ by year and title.
  const person = (index = below(FAMILIES.length)) => `${FAMILIES[index]}, ${GIVEN[index % GIVEN.length]}`;
  const people = (count) => [...new Set(Array.from({ length: count }, () => person()))].join(' and ');
  const title = () => `${pick(SUBJECTS)} ${pick(SETTINGS)}`;
  const pages = (first = 1 + below(300)) => `${first}--${first + 1 + below(40)}`;
  const kinds = [
    () => ['book', { publisher: 'Harbour Press', address: 'Skerrow' }],
    () => [
      'article',
      {
        journal: 'Coastal Review',
        volume: 1 + below(40),
        number: 1 + below(4),
        pages: pages(),
        doi: `10.1000/${below(9999)}`,
      },
    ],
    () => [
      'incollection',
      { booktitle: title(), editor: people(2), publisher: 'Quay Books', pages: pages() },
    ],
    () => ['phdthesis', { school: 'University of Skerrow' }],
  ];
  const entries = Array.from({ length: works }, (_, index) => {
    const [type, own] = pick(kinds)();
    const author = people(pick([1, 1, 1, 2, 3, 5]));
    const fields = { author, title: `Study ${index} of ${title()}`, year: 1990 + below(25), ...own };
    const lines = Object.entries(fields).map(([name, value]) => `  ${name} = {${value}},\n`);
    return `@${type}{w${index},\n${lines.join('')}}\n`;
  });
  const forms = [
    (a) => `Water rises [@${a}].`,
    (a) => `It falls [@${a}, p. ${1 + below(90)}], and rises.`,
    (a) => `It is known [see @${a}, pp. ${pages()}].`,
    (a, b) => `Both agree [@${a}; @${b}].`,
    (a, b) => `Some differ [@${a}, chap. 2; also @${b}].`,
    (a) => `As @${a} says, it turns.`,
    (a) => `Yet @${a} [p. 12] doubts it.`,
    (a) => `She said so [-@${a}, 7].`,
  ];
  const paragraphs = Array.from({ length: citations }, (_, index) => {
    const first = below(works);
    const second = (first + 1 + below(works - 1)) % works;
    return `${index % 100 === 0 ? `# Chapter ${index / 100 + 1}\n\n` : ''}${pick(forms)(`w${first}`, `w${second}`)}\n`;
  });
  return { 'refs.bib': entries.join('\n'), 'book.md': paragraphs.join('\n') };
}

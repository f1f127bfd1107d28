// A made-up textbook, the same for a given size: a file for each chapter, which pandoc can read too.
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { photograph, svgOf } from '../support/pictures.js';

/** It comes to about 317 pages, and its pictures to 17 MB. */
const TEXTBOOK = { paragraphs: 1110, formulas: 950, pictures: 73, listings: 60, citations: 120 };

const CHAPTERS = 15;
const SECTIONS_IN_A_CHAPTER = 6;
/** One formula in so many is a display, and one picture in so many a photograph. */
const [DISPLAY_EVERY, PHOTOGRAPH_EVERY] = [5, 3];
const TITLE = 'Tides and Their Measurement';

const WORDS =
  `the of a and to in is that for it as with we by this be on are not from at which an or can each when
  value water level model error tide time series gauge mean period signal estimate record harbour sample wave current
  frequency amplitude phase observation coefficient pressure surface depth equation method result interval station
  constituent prediction residual variance boundary channel friction estuary instrument calibration approximation
  measure compare follow assume depend increase remain describe determine separate converge oscillate propagate
  small large linear daily lunar shallow constant independent different simple harmonic numerical astronomical
  therefore however usually nearly only between through against without although because afterwards`.split(
    /\s+/,
  );
const PREFIXES = ['', '', '', 'un', 're', 'over', 'inter', 'sub'];
const SUFFIXES = ['', '', 's', 'ed', 'ing', 'ly', 'ness'];
const FAMILIES = ['Abara', 'Brandt', 'Dufresne', 'Halloran', 'Iwasaki', 'Lindqvist', 'Oyelaran', 'Quiroga'];

/** `#` is a number that tells them apart. */
const INLINE = String.raw`h_{#}
t \geq #
f(x) = # x + b
\omega_{#} \in \mathbb{R}
O(n^{#} \log n)
\sigma^2 \leq \frac{1}{#}
\sum_{i=1}^{#} a_i`.split('\n');
const DISPLAYS = String.raw`h(t) = h_0 + \sum_{k=1}^{#} A_k \cos(\omega_k t - \phi_k)
\frac{\partial u}{\partial t} + u \frac{\partial u}{\partial x} = -g \frac{\partial \eta}{\partial x} - \frac{# u}{h}
\hat{f}(\xi) = \int_{-#}^{\infty} f(x) e^{-2 \pi i x \xi} \, d x
s = \sqrt{\frac{1}{n - #} \sum_{i=1}^{n} \left( x_i - \bar{x} \right)^2}
R = \begin{pmatrix} \cos \theta & -\sin \theta \\ \sin \theta & # \cos \theta \end{pmatrix}
w(x) = \begin{cases} 1 - x^2 & x < # \\ 0 & \text{otherwise} \end{cases}`.split('\n');

const listing = (number) => `\`\`\`python
def residuals_${number}(levels, times, terms=${number + 2}):
    """What is left of the record once the tide is taken out."""
    mean = sum(levels) / len(levels)
    fitted = [fit(levels, times, speed) for speed in SPEEDS[:terms]]
    for level, time in zip(levels, times):
        # Each constituent adds its own wave.
        tide = sum(a * cos(w * time - p) for a, w, p in fitted)
        if abs(level - tide) > ${number}.5:
            print(f"surge at {time:.1f}")
        yield level - mean - tide
\`\`\``;

/** Gives numbers from 0 to 1, the same ones for a seed. */
function randomNumbers(seed) {
  let state = Math.imul(seed + 1, 2654435761);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

const pictureName = (number) => `pictures/${number}.${number % PHOTOGRAPH_EVERY === 0 ? 'jpg' : 'png'}`;

/** Curves and a cloud of points over a grid. */
function plot(width, height, random) {
  const grid = Array.from({ length: 9 }, (_, at) => `M${60 + at * 100} 30V560M60 ${30 + at * 66.25}H860`);
  const curves = ['#1f5fa8', '#d1701c', '#2e8540'].map((color) => {
    const [speed, phase, size] = [0.005 + random() * 0.02, random() * 6, 40 + random() * 160];
    const level = (x) => 295 + size * Math.sin(x * speed + phase) + 20 * Math.sin(x * speed * 3.1);
    const points = Array.from({ length: 201 }, (_, at) => `${60 + at * 4},${level(at * 4).toFixed(1)}`);
    const dots = Array.from({ length: 10 }, () => random() * 800).map(
      (x) => `<circle cx="${60 + x}" cy="${level(x) + random() * 60 - 30}" r="3" fill="${color}"/>`,
    );
    return `<polyline points="${points.join(' ')}" fill="none" stroke="${color}" stroke-width="2"/>${dots.join('')}`;
  });
  const axes = `<path d="${grid.join('')}" stroke="#ddd"/><path d="M60 30V560H860" fill="none" stroke="black"/>`;
  return [axes + curves.join(''), `width="${width}" height="${height}" viewBox="0 0 900 600"`];
}

/**
 * Photographs are JPEGs, and plots are PNGs with an alpha channel, as plotting programs save them. One plot in four has
 * no background. All are from 1,500 to 3,000 pixels wide.
 */
async function writePictures(folder) {
  mkdirSync(join(folder, 'pictures'), { recursive: true });
  const scene = await (await photograph(3200, 2200)).raw().toBuffer({ resolveWithObject: true });
  const pictures = Array.from({ length: TEXTBOOK.pictures }, (_, number) => {
    const width = 1500 + (number % 11) * 150;
    const height = (width * 2) / 3;
    if (number % PHOTOGRAPH_EVERY === 0) {
      const part = { left: number, top: number, width, height };
      return sharp(scene.data, { raw: scene.info }).extract(part).jpeg({ quality: 81 });
    }
    const [content, attributes] = plot(width, height, randomNumbers(number));
    const ground = number % 4 === 0 ? '' : '<rect width="900" height="600" fill="white"/>';
    return sharp(Buffer.from(svgOf(ground + content, attributes))).png();
  });
  await Promise.all(pictures.map((picture, number) => picture.toFile(join(folder, pictureName(number)))));
}

/** They are made once for all the benchmarks of a run, beside the benchmark's own `folder`. */
export async function copyPictures(folder, book) {
  const made = join(dirname(folder), 'textbook-pictures');
  if (!existsSync(made)) await writePictures(made);
  cpSync(made, book, { recursive: true });
}

function bibliography(works) {
  const entries = Array.from({ length: works }, (_, number) => {
    const author = `${FAMILIES[number % FAMILIES.length]}, Ada and ${FAMILIES[(number >> 3) % FAMILIES.length]}, Farid`;
    const fields = `author = {${author}}, title = {Survey ${number} of the Estuary}, year = ${2020 - (number % 97)}`;
    return `@article{w${number}, ${fields}, journal = {Coastal Review}, volume = ${1 + (number % 40)}, pages = {1--19}}`;
  });
  return entries.join('\n');
}

/** Writes all but the pictures, and gives the chapters' file names. */
export function writeText(folder, size = TEXTBOOK) {
  const random = randomNumbers(0);
  const pick = (list) => list[Math.floor(random() * list.length)];
  // The first words are the commonest, and the long ones come in many forms.
  const word = (stem = WORDS[Math.floor(random() ** 2.5 * WORDS.length)]) =>
    stem.length > 5 && random() < 0.4 ? pick(PREFIXES) + stem + pick(SUFFIXES) : stem;
  const words = (count) => Array.from({ length: count }, () => word()).join(' ');
  const phrase = (count) => words(count).replace(/./, (letter) => letter.toUpperCase());
  const sentence = () => `${phrase(5 + Math.floor(random() * 8))}, ${words(4 + Math.floor(random() * 9))}.`;
  const works = Math.ceil(size.citations / 2);

  const chapters = [];
  for (let at = 0; at < size.paragraphs; at++) {
    /** The numbers of those things, out of `total` spread evenly, that fall to this paragraph. */
    const share = (total) => {
      const [from, to] = [at, at + 1].map((end) => Math.ceil((end * total) / size.paragraphs));
      return Array.from({ length: to - from }, (_, index) => from + index);
    };
    const formula = (list, number) => list[number % list.length].replace('#', 2 + (number >> 2));
    const formulas = share(size.formulas);
    const prose = [
      ...Array.from({ length: 3 }, sentence),
      ...formulas.filter((n) => n % DISPLAY_EVERY).map((n) => `Here $${formula(INLINE, n)}$ holds.`),
      ...share(size.citations).map((n) => `This is known [@w${n % works}, p. ${1 + (n % 19)}].`),
      `${phrase(4)} *${words(2)}* ${words(5)}.`,
      sentence(),
    ];
    if (share(CHAPTERS).length > 0) chapters.push([`# ${phrase(3)} ${chapters.length + 1}`]);
    else if (share(CHAPTERS * SECTIONS_IN_A_CHAPTER).length > 0) chapters.at(-1).push(`## ${phrase(4)}`);
    chapters
      .at(-1)
      .push(
        prose.join(' '),
        ...formulas.filter((n) => n % DISPLAY_EVERY === 0).map((n) => `$$${formula(DISPLAYS, n)}$$`),
        ...share(size.pictures).map((n) => `![${phrase(8)}.](${pictureName(n)}){width=100%}`),
        ...share(size.listings).map(listing),
      );
  }

  const names = chapters.map((_, index) => `${String(index + 1).padStart(2, '0')}.md`);
  mkdirSync(folder, { recursive: true });
  for (const [index, name] of names.entries())
    writeFileSync(join(folder, name), `${chapters[index].join('\n\n')}\n`);
  writeFileSync(join(folder, 'works.bib'), bibliography(works));
  const cites = works > 0 ? 'bibliography: works.bib\n' : '';
  const settings = `title: ${TITLE}\nauthor: Greta Halloran\ntheme: technical\ntrim: 6x9\n${cites}`;
  writeFileSync(join(folder, 'codexis.yaml'), settings);
  return names;
}

/** Writes the whole textbook. `save` changes one word, among the `words` that open the chapter with that `title`. */
export async function textbookIn(folder) {
  const book = join(folder, 'tides');
  const chapters = writeText(book);
  await copyPictures(folder, book);
  const path = join(book, chapters[CHAPTERS >> 1]);
  const text = readFileSync(path, 'utf8');
  const opening = (place) => `The gauge at ${place} is old.`;
  const save = (place) => writeFileSync(path, text.replace('\n\n', `\n\n${opening(place)} `));
  save('Skerrow');
  return { book, chapters, save, title: /^# (.+)/.exec(text)[1], words: 'gauge at Skerrow' };
}

/** What tells pandoc the same as `codexis.yaml`. */
export const PEER_FLAGS = ['-M', `title=${TITLE}`, '--citeproc', '--bibliography', 'works.bib'];

import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadHyphenation } from '../../src/typeset/inline/hyphenation.js';
import { patternFile } from '../../src/typeset/inline/patterns.js';
import { HARBOUR } from '../support/lines.js';

const require = createRequire(import.meta.url);

function divide(lang, word) {
  const points = loadHyphenation([lang]).get(lang)(word);
  return [0, ...points].map((start, index) => word.slice(start, points[index])).join('-');
}

describe('hyphenation', () => {
  it.each([
    ['en', 'hy-phen-ation'],
    ['en-GB', 'know-ledge'],
    ['en-GB', 'south-west'],
    ['en-GB', 'north-western'],
    ['en-GB', 'figure-heads'],
    ['en-GB', 'mast-head'],
    ['en-GB', 're-ported'],
    ['en-GB', 'smallest'],
    ['en-US', 'knowl-edge'],
    ['de-AT', 'Schiff-fahrts-ge-sell-schaft'],
    ['fr', 'bi-blio-thèque'],
    ['es', 'ma-ri-ne-ro'],
    ['it', 'na-vi-ga-zio-ne'],
    ['pt-BR', 'ma-ri-nheiro'],
    ['nl', 'ha-ven-mees-ter'],
    ['pl', 'ma-ry-narz'],
    ['ru', 'па-ро-ход'],
    ['el', 'θά-λασ-σα'],
    ['tr', 'İs-tan-bul'],
  ])('divides %s as %s', (lang, divided) => {
    expect(divide(lang, divided.replaceAll('-', ''))).toBe(divided);
  });

  it('honours the listed exceptions, and takes no word for a property of the list', () => {
    expect(divide('en', 'Project')).toBe('Project');
    expect(divide('en', 'constructor')).toBe('con-struc-tor');
  });

  it('parts no accent from its letter', () => {
    expect(divide('fr', 'ge\u0301ne\u0301ralite\u0301s')).not.toMatch(/-\p{M}/u);
  });

  it('agrees with the package that the patterns come from, but for carrying over three letters', () => {
    const { hyphenateSync } = require('hyphen/en-us');
    for (const word of HARBOUR.match(/\w{5,}/g)) {
      expect(divide('en', word)).toBe(hyphenateSync(word, { hyphenChar: '-' }).replace(/-(..)$/, '$1'));
    }
  });

  it('reaches every file of patterns by its own name, but Thai, which takes no hyphens', () => {
    const files = readdirSync(join(dirname(require.resolve('hyphen')), 'patterns')).map((name) =>
      name.replace('.js', ''),
    );
    expect(files.filter((file) => patternFile(file) !== file)).toEqual(['th']);
  });
});

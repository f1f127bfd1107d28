// Literata, the face of the printed book, comes in pieces by script. A page carries the pieces that it needs.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import RANGES from '@fontsource/literata/unicode.json' with { type: 'json' };
import { installedFile } from '../../installation.js';
import { dataUrl } from './data-url.js';
import FILES from './web-fonts.json' with { type: 'json' };

export function webFontRules(text: string): string {
  // One pass over the book leaves few characters to look through for each script. Markup is itself Latin.
  const characters = `a${[...new Set(text.match(/[\u0100-\uFFFF]/g))].join('')}`;
  const scripts = Object.entries(RANGES).filter(([, range]) => patternFor(range).test(characters));
  return scripts.flatMap(([script, range]) => faceRules(script, range)).join('');
}

/** `range` is a value of `unicode-range` within the Basic Multilingual Plane, such as `U+0100-02BA,U+0304`. */
function patternFor(range: string): RegExp {
  return new RegExp(`[${range.replace(/U\+|,/g, '').replace(/\w{4}/g, '\\u$&')}]`);
}

function faceRules(script: string, range: string): string[] {
  return FILES.flatMap((path) => {
    const [, weight, style] = new RegExp(`literata-${script}-(\\d+)-(\\w+)`).exec(path) ?? [];
    if (!weight) return [];
    const address = dataUrl('font/woff2', readFileSync(installedFile(`fonts/${basename(path)}`)));
    return `@font-face { font-family: Literata; font-weight: ${weight}; font-style: ${style}; unicode-range: ${range}; src: url(${address}); }\n`;
  });
}

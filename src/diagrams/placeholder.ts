import { escapeXml } from '../book/xml.js';

const [WIDTH, HEIGHT] = [400, 150];
const LONGEST_LINE = 52;

/** A dashed box that names what a draft lacks. */
export function placeholderSvg(name: string): Buffer {
  const characters = [...name.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '')];
  const shown =
    characters.length > LONGEST_LINE
      ? `…${characters.slice(1 - LONGEST_LINE).join('')}`
      : characters.join('');
  const text = (y: number, style: string, words: string) =>
    `<text x="${WIDTH / 2}" y="${y}" text-anchor="middle" font-family="sans-serif" fill="#444" ${style}>${escapeXml(words)}</text>`;
  return Buffer.from(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}">` +
      `<rect x="1" y="1" width="${WIDTH - 2}" height="${HEIGHT - 2}" fill="#f2f2f2" stroke="#777" stroke-dasharray="6 4"/>` +
      `${text(68, 'font-size="16" font-weight="bold"', 'Missing picture')}${text(92, 'font-size="13"', shown)}</svg>`,
  );
}

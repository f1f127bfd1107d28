import CSS_COLORS from 'color-name';
import { validateColor } from 'temml/src/functions/color.js';

type Rgb = number[];

const WHITE = [255, 255, 255];

/** A colour as `#rrggbb`, from any of xcolor's ways to write one or CSS's usual ones. Nothing for what is no colour. */
export function colorOf(
  model: string | undefined,
  typed: string,
  defined: ReadonlyMap<string, string>,
): string | undefined {
  const rgb = model && model !== 'named' ? inModel(model, typed) : mixture(typed, defined);
  if (rgb?.length !== 3 || !rgb.every((value) => value >= 0 && value <= 255)) return undefined;
  return `#${Buffer.from(rgb.map(Math.round)).toString('hex')}`;
}

function inModel(model: string, typed: string): Rgb | undefined {
  const values = typed.split(/\s*,\s*|\s+/).map(Number);
  const [first = Number.NaN, , , black = 0] = values;
  switch (model) {
    case 'RGB':
      return values;
    case 'rgb':
      return values.map((value) => value * 255);
    case 'gray':
      return WHITE.map((full) => full * first);
    case 'cmy':
    case 'cmyk':
      return values.slice(0, 3).map((ink) => 255 * (1 - Math.min(1, ink + black)));
    case 'HTML':
      return fromHex(typed);
    default:
      return undefined;
  }
}

/** `red!30!blue` is three tenths red. A share with no colour after it is mixed with white. */
function mixture(typed: string, defined: ReadonlyMap<string, string>): Rgb | undefined {
  const [first = '', ...rest] = typed.split('!').map((part) => part.trim());
  let rgb = named(first, defined);
  for (let index = 0; index < rest.length; index += 2) {
    const share = Number(rest[index]) / 100;
    const name = rest[index + 1];
    const other = name ? named(name, defined) : WHITE;
    rgb = other && rgb?.map((value, channel) => value * share + (other[channel] ?? 0) * (1 - share));
  }
  return rgb;
}

function named(name: string, defined: ReadonlyMap<string, string>): Rgb | undefined {
  const own = defined.get(name);
  if (own) return fromHex(own);
  const channels = /^rgb\((.*)\)$/i.exec(name)?.[1];
  if (channels) return inModel('RGB', channels.trim());
  // With a capital it is one of dvips's names, which are not the colours that CSS calls so.
  const dvips = /^[A-Z][A-Za-z]+$/.test(name) && fromHex(validateColor(name, new Set()));
  const lower = name.toLowerCase();
  return dvips || (Object.hasOwn(CSS_COLORS, lower) ? [...CSS_COLORS[lower as 'red']] : fromHex(name));
}

function fromHex(typed: string): Rgb | undefined {
  const digits = /^#?([\da-f]{6})$/i.exec(typed.replace(/^\\?#(\w)(\w)(\w)$|^\\(?=#)/, '$1$1$2$2$3$3'))?.[1];
  return digits ? [...Buffer.from(digits, 'hex')] : undefined;
}

import { asGroup, asList, valueAt } from '../../project/tools/tool-project.js';
import { looseYaml } from '../knitr/cell-options.js';

const PLACES = [
  ['math'],
  ['project', 'math'],
  ['sphinx', 'config', 'mathjax3_config', 'tex', 'macros'],
  ['sphinx', 'config', 'mathjax_config', 'TeX', 'Macros'],
];

/** The macros that front matter, `myst.yml` or `_config.yml` gives to formulas, as TeX's own definitions. */
export function macrosIn(yaml: string): string {
  if (!/\b(math|macros):/i.test(yaml)) return '';
  const settings = looseYaml(yaml);
  const macros = PLACES.flatMap((path) => Object.entries(asGroup(valueAt(settings, ...path))));
  const definitions = macros.flatMap(([name, value]) => {
    const [body] = asList(valueAt(value, 'macro') ?? value);
    if (typeof body !== 'string' || !/^\\?[a-z]+$/i.test(name)) return [];
    const count = Math.max(0, ...Array.from(body.matchAll(/#([1-9])/g), ([, digit]) => Number(digit)));
    const parameters = Array.from({ length: count }, (_, index) => `#${index + 1}`).join('');
    return `\\def\\${name.replace('\\', '')}${parameters}{${body}}`;
  });
  return definitions.join('');
}

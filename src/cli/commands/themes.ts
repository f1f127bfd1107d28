import { BUNDLED_THEMES, THEME_NAMES } from '../../config/theme/bundled.js';
import { EXIT } from '../exit.js';

export function themes(flags: { json?: boolean }): number {
  const all = THEME_NAMES.map((name) => ({ name, description: String(BUNDLED_THEMES[name]?.description) }));
  if (flags.json) console.log(JSON.stringify(all, null, 2));
  else {
    const column = Math.max(...THEME_NAMES.map(({ length }) => length));
    for (const { name, description } of all) console.log(`${name.padEnd(column)}  ${description}`);
    console.log('\nChoose one with --theme, or with "theme:" in codexis.yaml.');
  }
  return EXIT.built;
}

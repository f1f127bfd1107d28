import { deepStrictEqual } from 'node:assert';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'rolldown';
import { parse } from 'yaml';

const FILE = 'lib/themes.json';

/** Writes the themes as they are typed. Every scalar stays text, as it does in an author's theme file. */
export function writeTypedThemes() {
  const themes = readdirSync('themes').map((file) => [
    basename(file, '.yaml'),
    parse(readFileSync(join('themes', file), 'utf8'), { schema: 'failsafe' }),
  ]);
  writeFileSync(FILE, JSON.stringify(Object.fromEntries(themes)));
}

/** Puts what their schema makes of them in their place. The schema reads lib/ for their names, so this comes last. */
export async function validateThemes() {
  const file = resolve('lib/theme-schema.js');
  await build({ input: 'src/config/theme/schema.ts', platform: 'node', output: { file } });
  const { themeSchema } = await import(pathToFileURL(file));
  rmSync(file);
  const typed = Object.entries(JSON.parse(readFileSync(FILE, 'utf8')));
  const themes = Object.fromEntries(typed.map(([name, theme]) => [name, themeSchema.parse(theme)]));
  const json = JSON.stringify(themes);
  deepStrictEqual(JSON.parse(json), themes, 'A theme has a value that JSON cannot hold.');
  writeFileSync(FILE, json);
}

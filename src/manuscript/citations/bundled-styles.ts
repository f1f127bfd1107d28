// The citation styles and locales that the build puts in lib/citations.
import { readdirSync, readFileSync } from 'node:fs';
import { installedFile } from '../../installation.js';
import type { CslNode } from './job.js';
import styles from './styles.json' with { type: 'json' };

export const STYLE_NAMES = Object.keys(styles);
export const DEFAULT_STYLE = 'chicago';

const read = (name: string): CslNode =>
  JSON.parse(readFileSync(installedFile(`citations/${name}.json`), 'utf8'));

/** By our name for it, or by that of its file in the CSL project's repository. */
export function bundledStyle(name: string): CslNode | undefined {
  const [ours] = Object.entries(styles).find((names) => names.flat().includes(name.toLowerCase())) ?? [];
  return ours ? read(`styles/${ours}`) : undefined;
}

/** Where a language has several locales, the one that it means alone. */
const USUAL_LOCALES = ['en-US', 'de-DE', 'es-ES', 'fr-FR', 'pt-PT', 'zh-CN'];

/** The nearest locale to a language tag. It is American English for a language that has none. */
export function localeName(lang: string): string {
  const names = readdirSync(installedFile('citations/locales')).map((file) => file.replace('.json', ''));
  const tag = lang
    .replace(/^no\b/, 'nb')
    .replace(/^zh-(Hant|HK|MO)\b.*/i, 'zh-TW')
    .replace(/^en-(AU|NZ|IE|IN|ZA)/, 'en-GB');
  const isSameLanguage = (name: string) => name.split('-')[0] === tag.split('-')[0];
  return (
    names.find((name) => name === tag) ?? [...USUAL_LOCALES, ...names.sort()].find(isSameLanguage) ?? 'en-US'
  );
}

export function bundledLocale(lang: string): CslNode {
  return read(`locales/${localeName(lang)}`);
}

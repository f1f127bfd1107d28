// A theme from its files.
import { diagnostic, type Report } from '../../diagnostics/diagnostic.js';
import type { KeyPath, Layer } from '../stated.js';
import { didYouMean } from '../suggest.js';
import { BASE_THEME, BUNDLED_THEMES } from './bundled.js';
import { checkOrnament } from './ornaments.js';
import { ROLES } from './roles.js';
import type { Theme, ThemeFile } from './schema.js';

export function bundledTheme(name: string): Theme {
  const file = BUNDLED_THEMES[name];
  if (!file) throw new Error(`There is no bundled theme "${name}".`);
  return name === BASE_THEME ? [file] : [...bundledTheme(file.extends ?? BASE_THEME), file];
}

/** The reader turns these classes into roles. */
const ROLE_OF_CLASS = new Map([
  ['.epigraph', 'epigraph'],
  ...['note', 'tip', 'important', 'warning', 'caution'].map(
    (tone) => [`.${tone}`, `callout-${tone}`] as const,
  ),
]);

/** The properties that the role `text` takes from settings. */
const TEXT_SETTINGS = { size: 'font-size', leading: 'leading', paragraphs: 'paragraphs' };

/** Reports the roles, colours and ornaments that the last file of `theme` names, and that do not exist. */
export function checkNames(theme: Theme, placeOf: Layer['placeOf'], report: Report): void {
  const { styles, when = [] } = theme.at(-1) ?? {};
  const colors = theme.flatMap((file) => Object.keys(file.colors ?? {}));
  const refuse = (path: KeyPath, message: string, hint: string) =>
    report(diagnostic('bad-setting', message, placeOf(path), hint));

  function checkColors(values: object, under: KeyPath): void {
    for (const [key, value] of Object.entries(values)) {
      const isColor = (key === 'color' || key === 'background') && typeof value === 'string';
      if (typeof value === 'object') checkColors(value, [...under, key]);
      else if (isColor && !value.startsWith('#') && !colors.includes(value)) {
        const hint = didYouMean(value, colors) ?? 'Write it as "#8a1c1c", or name it under "colors".';
        refuse([...under, key], `There is no colour "${value}".`, hint);
      }
    }
  }

  function checkStyles(group: ThemeFile['styles'], under: KeyPath): void {
    for (const [name, style] of Object.entries(group ?? {})) {
      if (!name.startsWith('.') && !(ROLES as string[]).includes(name)) {
        const hint = didYouMean(name, ROLES) ?? `A class of your own takes a dot: ".${name}".`;
        refuse([...under, name], `There is no role "${name}".`, hint);
      }
      checkColors(style, [...under, name]);
      const role = ROLE_OF_CLASS.get(name);
      if (role) {
        const message = `A block of the class "${name.slice(1)}" takes its style from its role, and not from here.`;
        report(diagnostic('ignored-setting', message, placeOf([...under, name]), `Style "${role}".`));
      }
      for (const key of ['ornament-above', 'ornament-below'] as const) {
        const ornament = style[key];
        if (ornament && !ornament.drawing)
          checkOrnament(ornament.text, placeOf([...under, name, key]), report);
      }
    }
    for (const [key, setting] of Object.entries(TEXT_SETTINGS)) {
      if (!(key in (group?.text ?? {}))) continue;
      const hint = `Set "${setting}" at the top of the file.`;
      report(
        diagnostic(
          'ignored-setting',
          `The role "text" takes no ${key}.`,
          placeOf([...under, 'text', key]),
          hint,
        ),
      );
    }
  }

  checkStyles(styles, ['styles']);
  for (const [index, condition] of when.entries()) checkStyles(condition.styles, ['when', index, 'styles']);
}

// Folds the styles of a theme's files into one style for each role.
import type { ScriptDefaults } from '../script-defaults.js';
import type { Design } from '../settings.js';
import { GENERAL_ROLES, ROLES, type Role } from './roles.js';
import type { Theme, ThemeFile } from './schema.js';
import type { Length, Style, Styles } from './style.js';
import { INDENT, type StatedProperties, type StatedStyle } from './style-schema.js';

/** The settings that styles depend on, once the author's have been put over the theme's. */
export interface StyleSettings extends Pick<Design, 'paragraphs' | 'fontSize'> {
  opener: { align: 'center' | 'start'; sink: number };
  headings: 'serif' | 'sans';
  messages: 'bubbles' | 'plain';
  script: ScriptDefaults;
  /** The author's own `chapter-opener`, which wins over the theme's style of that name. */
  statedOpener: Partial<StyleSettings['opener']>;
}

type Folded = Record<string, StatedProperties>;

const ONE_EM: Length = { value: 1, unit: 'em' };

/**
 * A later file wins over an earlier one. Within a file, a matching `when` wins over `styles`, a special role over
 * its general one, and `paged` or `reflow` over the rest. `caseless` wins over all, since such a script has no choice.
 */
export function cascade(theme: Theme, medium: 'paged' | 'reflow', settings: StyleSettings): Styles {
  const folded: Folded = Object.fromEntries(ROLES.map((role) => [role, {}]));
  const caseless: Folded = {};
  for (const file of theme) {
    if (file['keep-size']) enlargeSmallType(folded);
    for (const styles of groupsOf(file, settings)) {
      for (const name of new Set([...ROLES, ...Object.keys(styles)])) {
        for (const { paged, reflow, caseless: plain, ...common } of lineage(name, styles)) {
          const own = medium === 'paged' ? paged : reflow;
          folded[name] = { ...folded[name], ...withSides(common), ...withSides(own) };
          if (plain) caseless[name] = { ...caseless[name], ...withSides(plain) };
        }
      }
    }
  }
  const { script, opener, statedOpener } = settings;
  folded['chapter-opener'] = { sink: opener.sink, ...folded['chapter-opener'], ...statedOpener };
  if (script.indent) folded.text = { ...folded.text, indent: { value: script.indent, unit: 'em' } };
  const indent = folded.text?.indent;
  const finish = finisher(medium, settings, typeof indent === 'object' ? indent : ONE_EM);
  return Object.fromEntries(
    Object.entries(folded).map(([name, own]) => [
      name,
      finish(script.cased ? own : { ...own, ...caseless[name] }),
    ]),
  ) as Styles;
}

function groupsOf(
  { styles, when = [] }: ThemeFile,
  { headings, paragraphs, messages, opener }: StyleSettings,
) {
  const matching = when.filter(
    (condition) =>
      (condition.headings ?? headings) === headings &&
      (condition.messages ?? messages) === messages &&
      (condition.paragraphs ?? paragraphs) === paragraphs &&
      (condition.align ?? opener.align) === opener.align,
  );
  return [styles ?? {}, ...matching.map((condition) => condition.styles)];
}

/** What one group of styles says of a role, from the most general role to itself. */
function lineage(name: string, styles: Record<string, StatedStyle>): StatedStyle[] {
  const general = GENERAL_ROLES[name as Role];
  const own = styles[name];
  return [...(general ? lineage(general, styles) : []), ...(own ? [own] : [])];
}

function withSides({ inset, ...rest }: StatedProperties = {}): StatedProperties {
  return inset ? { 'inset-start': inset, 'inset-end': inset, ...rest } : rest;
}

function enlargeSmallType(folded: Folded): void {
  for (const style of Object.values(folded)) {
    if (style.size?.unit === 'em' && style.size.value < 1) style.size = ONE_EM;
  }
}

/** Gives properties their names in code, and settles the values that stand for others. */
function finisher(medium: 'paged' | 'reflow', { opener, fontSize }: StyleSettings, indent: Length) {
  const settle = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (!('unit' in value))
      return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, settle(part)]));
    // The reader chooses the size of reflowed text, so a length there is a share of it.
    const { value: amount, unit } = value as Length;
    return unit === 'pt' && medium === 'reflow' ? { value: amount / fontSize, unit: 'em' } : value;
  };
  return (stated: StatedProperties): Style =>
    Object.fromEntries(
      Object.entries(stated).map(([key, value]) => [
        key.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase()),
        key === 'align' && value === 'opener'
          ? opener.align
          : settle(value === INDENT && /^(in[ds]e|hang)/.test(key) ? indent : value),
      ]),
    );
}

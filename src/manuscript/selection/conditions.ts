// The ways of saying that an element is for some formats, editions or stores only.
import { OUTLETS, type Outlet } from '../../config/outlets.js';
import { anyOf, didYouMean } from '../../config/suggest.js';
import { classesOf, type Element, hasClass } from '../tree/element.js';
import { quoted, type Warn } from '../warn.js';
import {
  anyOutlets,
  editionOutlets,
  knownNames,
  type Lookup,
  metadataOutlets,
  quartoOutlets,
  type Target,
} from './names.js';

interface Test {
  attribute: string;
  lookUp: Lookup;
  /** Whether it holds where its names do, or everywhere else. */
  holds: boolean;
  /** What its names are meant to be, for a message. */
  kind: string;
}

const pair = (when: string, unless: string, lookUp: Lookup, kind: string): Test[] => [
  { attribute: when, lookUp, holds: true, kind },
  { attribute: unless, lookUp, holds: false, kind },
];

const METADATA = 'metadata';

const OURS = pair('only', 'except', anyOutlets, 'format, edition or store');
const QUARTOS = [
  ...pair('when-format', 'unless-format', quartoOutlets, 'format'),
  ...pair('when-profile', 'unless-profile', editionOutlets, 'edition'),
  ...pair('when-meta', 'unless-meta', metadataOutlets, METADATA),
];
export const QUARTO_CLASSES = ['content-visible', 'content-hidden'];
export const CONDITION_ATTRIBUTES = [...OURS, ...QUARTOS].map(({ attribute }) => attribute);

const wordsIn = (list: string): string[] => list.match(/[^\s,]+/g) ?? [];
const namesIn = (list: string) => wordsIn(list.toLowerCase());

/** `ebook-only` names `ebook`. A class such as `sr-only` names nothing. */
function nameInClass(name: string, target: Target): string | undefined {
  const named = /^(.+)-only$/.exec(name.toLowerCase())?.[1];
  const meant = named === 'web' && !anyOutlets(named, target) ? 'html' : named;
  return meant && anyOutlets(meant, target) ? meant : undefined;
}

/** A browser shows what is `until-found` to whoever searches for it, so that is folded and not left out. */
export function isHiddenInHtml(node: Element, { hidesByClass }: Target): boolean {
  const { hidden } = node.attributes;
  if (hidesByClass && hasClass(node, 'hidden')) return true;
  return hidden !== undefined && hidden.toLowerCase() !== 'until-found';
}

export function hasCondition(node: Element, target: Target): boolean {
  const { only, except, class: classes } = node.attributes;
  if (only !== undefined || except !== undefined || isHiddenInHtml(node, target)) return true;
  if (classes === undefined) return false;
  return hasClass(node, ...QUARTO_CLASSES) || classesOf(node).some((name) => nameInClass(name, target));
}

/** The outlets of this edition that show an element. It warns of each name that is not known. */
export function outletsShowing(node: Element, target: Target, warn: Warn): Outlet[] {
  const named = (list: string, { lookUp, kind }: Pick<Test, 'lookUp' | 'kind'>) =>
    (kind === METADATA ? wordsIn : namesIn)(list).flatMap((name) => {
      const outlets = lookUp(name, target);
      if (!outlets) warnOfName(name, kind, node.line, target, warn);
      return outlets ?? [];
    });
  const passing = (tests: Test[]) =>
    tests.reduce<readonly Outlet[]>((outlets, test) => {
      const list = node.attributes[test.attribute];
      if (list === undefined) return outlets;
      if (namesIn(list).length === 0)
        warn('unknown-condition', `"${test.attribute}" names nothing.`, node.line);
      const matched = named(list, test);
      return outlets.filter((outlet) => matched.includes(outlet) === test.holds);
    }, OUTLETS);

  const byQuarto = hasClass(node, ...QUARTO_CLASSES) ? passing(QUARTOS) : OUTLETS;
  const hides = hasClass(node, 'content-hidden');
  const inClasses = classesOf(node).flatMap((name) => nameInClass(name, target) ?? []);
  const byClass =
    inClasses.length > 0 ? inClasses.flatMap((name) => anyOutlets(name, target) ?? []) : OUTLETS;
  return passing(OURS).filter(
    (outlet) =>
      !isHiddenInHtml(node, target) && byQuarto.includes(outlet) !== hides && byClass.includes(outlet),
  );
}

export function warnOfName(name: string, kind: string, line: number, target: Target, warn: Warn): void {
  if (kind === METADATA) {
    const message = `The metadata does not set ${quoted(name)} to true or false, so it matches nothing.`;
    warn('unknown-condition', message, line, "Set it in this file's front matter, _quarto.yml or a profile.");
    return;
  }
  const known = knownNames(target);
  const hint =
    didYouMean(name, known) ??
    (kind === 'edition' ? 'Add it under "editions" in codexis.yaml.' : `Use "only" with ${anyOf(known)}.`);
  warn('unknown-condition', `There is no ${kind} called ${quoted(name)}, so it matches nothing.`, line, hint);
}

/** Whether the author wrote the element for this edition by name. */
export function namesEdition(node: Element, target: Target): boolean {
  const { only = '', 'when-profile': profile = '' } = node.attributes;
  const names = [
    ...namesIn(`${only} ${profile}`),
    ...classesOf(node).map((name) => nameInClass(name, target)),
  ];
  return target.edition !== undefined && names.includes(target.edition);
}

/** A condition is no part of the Book, so that the text that it lets through is like any other. */
export function removeCondition(node: Element, target: Target): void {
  const classes = classesOf(node).filter(
    (name) => !QUARTO_CLASSES.includes(name.toLowerCase()) && !nameInClass(name, target),
  );
  for (const attribute of CONDITION_ATTRIBUTES) delete node.attributes[attribute];
  if (classes.length > 0) node.attributes.class = classes.join(' ');
  else delete node.attributes.class;
}

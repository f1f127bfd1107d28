// Where citeproc's habits differ from CSL's specification and from pandoc, these give it what makes it agree.
import type { Engine } from 'citeproc';
import { type CslItem, type CslNode, childNamed } from './job.js';

function withChild(parent: CslNode, name: string, change: (child: CslNode) => CslNode): CslNode {
  const child = childNamed(parent, name);
  return { ...parent, c: parent.c?.map((one) => (one === child ? change(child) : one)) };
}

/** What title case leaves in lower case: the words of the specification, and those that pandoc adds. */
const MINOR_WORDS =
  'a,an,and,as,at,but,by,down,for,from,in,into,nor,of,on,onto,or,over,so,the,till,to,up,via,with,yet,about,c,d,de,v,van,von';

export function withMinorWords(locale: CslNode): CslNode {
  return withChild(locale, 'style-options', (node) => ({
    ...node,
    a: { ...node.a, 'skip-words': MINOR_WORDS },
  }));
}

/** For `Doe 1999, 2003; Roe 2001`. Between one author's years, citeproc puts the layout's delimiter. */
export function withGroupDelimiter(style: CslNode): CslNode {
  return withChild(style, 'citation', (citation) => {
    const { a = {} } = citation;
    if (a.collapse !== 'year') return citation;
    const between = a['after-collapse-delimiter'] ?? childNamed(citation, 'layout')?.a?.delimiter ?? '';
    const delimiter = a['cite-group-delimiter'] ?? ', ';
    const outer = { ...citation, a: { ...a, 'after-collapse-delimiter': between } };
    return withChild(outer, 'layout', (layout) => ({ ...layout, a: { ...layout.a, delimiter } }));
  });
}

/** Naming English last keeps the machine's own locale out of it. */
export function wordByWord(lang: string): (a: string, b: string) => number {
  const { compare } = new Intl.Collator([lang, 'en']);
  const words = (text: string) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
      .trim();
  return (a, b) => compare(words(a), words(b));
}

export function creatorsOf(
  item: CslItem | undefined,
): Partial<Record<'family' | 'given' | 'literal', string>>[] {
  return [item?.author ?? item?.editor ?? item?.translator ?? []].flat();
}

/**
 * citeproc gives all the works that began alike as many names as the closest two need, and given names on the way.
 * This leaves each with the fewest that tell it apart.
 */
export function shortenAddedNames({ registry }: Engine, items: Map<string, CslItem>): void {
  const familiesOf = (id: string) =>
    creatorsOf(items.get(id)).map(({ family, literal }) => family ?? literal);
  for (const alike of Object.values(registry.ambigcites)) {
    for (const id of alike.length > 1 ? alike : []) {
      const own = familiesOf(id);
      const needs = alike
        .filter((other) => other !== id)
        .map(familiesOf)
        .map((other) => own.findIndex((name, index) => name !== other[index]) + 1);
      const { names, givens } = registry.registry[id]?.disambig ?? {};
      if (!names?.[0] || names[0] < 2 || needs.includes(0)) continue;
      names[0] = Math.min(names[0], Math.max(...needs));
      givens?.[0]?.fill(givens[0][0] ?? 0);
    }
  }
}

/** citeproc leaves a space where a field is missing, as in `In , 5`, and a comma after a title's question mark. */
const withoutStrayCommas = (html: string) => html.replace(/(?<=\p{L}) (?=, )|(?<=[?!]),(?=”)/gu, '');

/** The entries, with a rule in the place of names only where they are the last entry's. citeproc overlooks added ones. */
export function entriesOf(
  engine: Engine,
  items: Map<string, CslItem>,
  style: CslNode,
): { key: string; html: string }[] {
  const [about, texts = []] = engine.makeBibliography() || [];
  const keys = texts.map((_, index) => about?.entry_ids[index]?.[0] ?? '');
  const { opt } = engine.bibliography;
  const [rule, extent = 'complete'] = [
    opt['subsequent-author-substitute'],
    opt['subsequent-author-substitute-rule'],
  ];
  const limits = { ...style.a, ...childNamed(style, 'bibliography')?.a };
  const names = keys.map((key) => {
    const all = creatorsOf(items.get(key)).map(({ literal, family = literal, ...rest }) => [family, rest]);
    const added = engine.registry.registry[key]?.disambig.names[0] ?? 0;
    const isCut = all.length >= Number(limits['et-al-min']);
    return JSON.stringify(isCut ? all.slice(0, Math.max(added, Number(limits['et-al-use-first']))) : all);
  });
  const isWrong = (html: string, index: number) =>
    rule && extent.startsWith('complete') && html.includes(rule) && names[index] !== names[index - 1];
  opt['subsequent-author-substitute'] = undefined;
  const entryAlone = (key: string) =>
    (engine.makeBibliography({ select: [{ field: 'id', value: key }] }) || [])[1]?.[0];
  return texts.map((html, index) => {
    const key = keys[index] ?? '';
    return { key, html: withoutStrayCommas((isWrong(html, index) && entryAlone(key)) || html) };
  });
}

import type { Id, Index, IndexEntry, Inline } from './nodes.js';

export function termOf({ term, inlines }: IndexEntry): Inline[] {
  return inlines ?? [{ kind: 'text', text: term }];
}

/** An entry's line: its term, a link for each of its places, and the entries that it sends the reader to. */
export function indexLine(entry: IndexEntry, places: { id: Id; text: string }[]): Inline[] {
  const links = places.map(({ id, text }): Inline[] => {
    const link: Inline = { kind: 'link', target: { id }, children: [{ kind: 'text', text }] };
    return [entry.main?.includes(id) ? { kind: 'styled', style: 'strong', children: [link] } : link];
  });
  const parts = entry.see ? [...links, entry.see] : links;
  return [...termOf(entry), ...parts.flatMap((part): Inline[] => [{ kind: 'text', text: ', ' }, ...part])];
}

/** Every entry at any depth. */
export function allEntries({ groups }: Index): IndexEntry[] {
  const withSubentries = (entry: IndexEntry): IndexEntry[] => [
    entry,
    ...entry.subentries.flatMap(withSubentries),
  ];
  return groups.flatMap(({ entries }) => entries.flatMap(withSubentries));
}

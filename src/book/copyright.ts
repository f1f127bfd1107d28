import type { Book } from './book.js';

/** What a generated copyright page says. Nothing when there is nothing to state, or the author wrote such a page. */
export function copyrightLines({ metadata: { rights, publisher, date, isbn }, sections }: Book): string[] {
  if (!(rights || isbn) || sections.some(({ role }) => role === 'copyright')) return [];
  const imprint = [publisher, date].filter(Boolean).join(', ');
  return [...(rights?.split(/\n\s*\n/) ?? []), imprint, isbn ? `ISBN ${isbn}` : ''].filter(Boolean);
}

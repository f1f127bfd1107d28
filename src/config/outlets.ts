// Which formats can be given different text. An outlet is a format, or a group of formats that are made from one another.

export const OUTLETS = ['pdf', 'print', 'epub', 'kindle', 'html', 'docx', 'submission'] as const;

export type Outlet = (typeof OUTLETS)[number];

const SHARED = new Map<string, Outlet>([
  ['cover', 'print'],
  ['listing-cover', 'epub'],
  ['kindle-epub', 'kindle'],
  ['mobi', 'kindle'],
  ['azw3', 'kindle'],
  ['kfx', 'kindle'],
]);

export function knownOutlet(format: string): Outlet | undefined {
  return SHARED.get(format) ?? OUTLETS.find((outlet) => outlet === format);
}

/** Without a format, the text is that of the PDF. */
export function outletOf(format = 'pdf'): Outlet {
  return knownOutlet(format) ?? 'pdf';
}

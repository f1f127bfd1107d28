/** The retailers that a book can be made for. Their rules are in `stores/`. */
export const STORE_NAMES = { kdp: 'KDP', ingram: 'IngramSpark', apple: 'Apple Books', kobo: 'Kobo' };

export type Store = keyof typeof STORE_NAMES;

export const STORES = Object.keys(STORE_NAMES) as Store[];

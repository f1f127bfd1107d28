// Ids in Amazon's shared symbol table. Its text is not published and is never in a file, so the names are ours.

/** The highest shared id that we declare. The book's own symbols, and its element ids, count up from here. */
export const LAST_SHARED = 834;

/** The types of fragment, in the order in which a file holds them. */
export const FRAGMENT = {
  features: 585,
  metadata: 490,
  readingOrder: 258,
  document: 538,
  navigation: 389,
  section: 260,
  storyline: 259,
  textBlock: 145,
  style: 157,
  anchor: 266,
  sectionElements: 264,
  positions: 265,
  locations: 550,
  auxiliary: 597,
  resourcePath: 395,
  image: 164,
  imageBytes: 417,
  entityMap: 419,
};

/** The fields that more than one kind of fragment has. Each file names those that are its own. */
export const FIELD = {
  name: 4,
  version: 5,
  maxId: 8,
  offset: 143,
  children: 146,
  id: 155,
  kind: 159,
  sectionName: 174,
  imageName: 175,
  storylineName: 176,
  orderName: 178,
  members: 181,
  entries: 247,
  pairs: 258,
  value: 307,
  key: 492,
};

/** The one reading order. */
export const DEFAULT_ORDER = 351;

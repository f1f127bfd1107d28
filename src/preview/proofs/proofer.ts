import pLimit from 'p-limit';
import { faultOf } from '../../build/errors.js';
import { OUTLETS, type Outlet } from '../../config/outlets.js';
import type { Stated } from '../../config/schema.js';
import type { Diagnostic, Source } from '../../diagnostics/diagnostic.js';
import { Failure, type FormatError } from '../../diagnostics/failure.js';
import { foldRepeats } from '../../diagnostics/fold.js';
import { loadWithPlaces } from '../../manuscript/load.js';
import type { Manuscript, ReadOptions } from '../../manuscript/manuscript.js';
import { withSourceLines } from '../../manuscript/project/source-lines.js';
import type { Tried } from '../design/trial.js';
import type { Place } from '../place.js';
import type { BookFacts, Goal, PagedFormat } from '../protocol.js';
import { placeAt, relocated, search } from './book-text.js';
import { inItsDocument } from './ebook.js';
import { spreadAt } from './pages.js';
import { type PreviewCache, Proof } from './proof.js';
import { thumbnailOf } from './thumbnail.js';

/** Errors are returned and not thrown, since a Failure loses its fields between processes. */
export type Reply<Value> = { value: Value } | { error: FormatError };

export type Proofer = ReturnType<typeof createProofer>;

const VIEWED_FORMATS = ['pdf', 'print', 'epub'] as const;

/** Keeps the last proof of one manuscript that had no error, and serves its pages and files. */
export function createProofer(manuscript: string, first: ReadOptions, cache: PreviewCache) {
  let options = first;
  const inTurn = pLimit(1);
  /** The last reading, which has no proof if it found an error. */
  let latest: { proof?: Proof } | undefined;
  let good: Proof | undefined;
  /** After a save, the view that was last asked for is made first. */
  let viewed: PagedFormat | 'ebook' = 'pdf';

  /** Requests run one at a time, since proofs share their cached layouts. */
  const answering =
    <Given extends unknown[], Value>(work: (...given: Given) => Promise<Value>) =>
    (...given: Given) =>
      replying(inTurn(work, ...given));

  async function quoted<View extends { diagnostics: Diagnostic[] }>(view: View): Promise<View> {
    return { ...view, diagnostics: await withSourceLines(view.diagnostics, options) };
  }

  async function read(wanted: ReadOptions) {
    options = wanted;
    let stated: Stated | undefined;
    let theme = '';
    const load = async (format: string) => {
      const loaded = await loadWithPlaces(manuscript, { ...options, format }, cache.memo);
      [stated, theme] = [loaded.stated?.values, loaded.theme ?? ''];
      return loaded.manuscript;
    };
    // Most books have one text for every view, and are read once.
    const texts = new Map<Outlet, Manuscript>();
    for (const format of VIEWED_FORMATS) {
      const text = texts.get(format) ?? (await load(format));
      for (const outlet of text.outlets ?? OUTLETS) texts.set(outlet, text);
    }
    const [pdf, print, epub] = VIEWED_FORMATS.map((format) => texts.get(format)?.prepared);
    latest = { proof: pdf && print && epub && new Proof({ pdf, print, epub }, { ...stated, theme }, cache) };
    const all = [...new Set(texts.values())];
    const diagnostics = foldRepeats(all.flatMap((text) => text.diagnostics));
    const settings = stated && {
      editions: Object.keys(stated.editions ?? {}),
      listsChapters: !!stated.chapters,
    };
    return quoted({ inputs: all.flatMap(({ inputs }) => inputs), diagnostics, settings });
  }

  /** Sets what was last read, which takes the place of the last good proof only if that succeeds. */
  async function set(): Promise<{ book?: BookFacts; diagnostics: Diagnostic[] }> {
    const proof = latest?.proof;
    if (!proof) return { diagnostics: [] };
    const { diagnostics } = viewed === 'ebook' ? (await proof.ebook()).outline : await proof.pages(viewed);
    good = proof;
    return quoted({ book: proof.facts, diagnostics });
  }

  async function view(next = viewed): Promise<Proof> {
    viewed = next;
    // This process has taken the place of one that died between two saves.
    if (!latest) await read(options).then(set);
    if (!good) throw new Failure('input', 'There is no book to show yet.');
    return good;
  }

  const viewedBook = async () => (await view()).book(viewed === 'ebook' ? 'epub' : viewed);

  return {
    /** Answers once all that was asked before is done. */
    idle: answering(async () => {}),
    read: answering(read),
    set: answering(set),
    spread: answering(async (format: PagedFormat, goal: Goal, query?: string) => {
      const proof = await view(format);
      const within = 'place' in goal ? { place: relocated(proof.book(format), goal.place) } : goal;
      return quoted(spreadAt(await proof.pages(format), within, query));
    }),
    wrap: answering(async () => quoted(await (await view('print')).wrap())),
    printing: answering(async () => (await view()).printing()),
    thumbnail: answering(async (tried: Tried) => {
      const loaded = await loadWithPlaces(manuscript, { ...options, ...tried, format: 'print' }, cache.memo);
      const { prepared } = loaded.manuscript;
      return { svg: prepared && (await thumbnailOf(prepared, cache)) };
    }),
    relocate: answering(async (place: Place) => {
      const proof = await view('ebook');
      return inItsDocument(await proof.ebook(), relocated(proof.book('epub'), place));
    }),
    search: answering(async (query: string) => search(await viewedBook(), query)),
    placeAt: answering(async (source: Source) => ({ place: placeAt(await viewedBook(), source) })),
    ebook: answering(async () => {
      const proof = await view('ebook');
      return quoted((await proof.ebook()).outline);
    }),
    /** Not queued with the others, so that a large picture does not delay a save. */
    file: (path: string) => replying(Promise.resolve(good?.file(path))),
  };
}

function replying<Value>(work: Promise<Value>): Promise<Reply<Value>> {
  return work.then(
    (value) => ({ value }),
    (thrown) => ({ error: faultOf(thrown).error }),
  );
}

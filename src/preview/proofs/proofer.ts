import pLimit from 'p-limit';
import { faultOf } from '../../build/errors.js';
import { OUTLETS, type Outlet } from '../../config/outlets.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { Failure, type FormatError } from '../../diagnostics/failure.js';
import { foldRepeats } from '../../diagnostics/fold.js';
import { loadWithPlaces } from '../../manuscript/load.js';
import type { Manuscript, ReadOptions } from '../../manuscript/manuscript.js';
import { withSourceLines } from '../../manuscript/project/source-lines.js';
import type { BookFacts, Goal, PagedFormat } from '../protocol.js';
import { spreadAt } from './pages.js';
import { type PreviewCache, Proof } from './proof.js';

/** Errors are returned and not thrown, since a Failure loses its fields between processes. */
export type Reply<Value> = { value: Value } | { error: FormatError };

export type Proofer = ReturnType<typeof createProofer>;

const VIEWED_FORMATS = ['pdf', 'print', 'epub'] as const;

/** Keeps the last proof of one manuscript that had no error, and serves its pages and files. */
export function createProofer(manuscript: string, options: ReadOptions, cache: PreviewCache) {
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

  async function read(): Promise<Pick<Manuscript, 'inputs' | 'diagnostics'>> {
    const load = async (format: string) =>
      (await loadWithPlaces(manuscript, { ...options, format }, cache.memo)).manuscript;
    // Most books have one text for every view, and are read once.
    const texts = new Map<Outlet, Manuscript>();
    for (const format of VIEWED_FORMATS) {
      const text = texts.get(format) ?? (await load(format));
      for (const outlet of text.outlets ?? OUTLETS) texts.set(outlet, text);
    }
    const [pdf, print, epub] = VIEWED_FORMATS.map((format) => texts.get(format)?.edition);
    latest = { proof: pdf && print && epub && new Proof({ pdf, print, epub }, cache) };
    const all = [...new Set(texts.values())];
    const diagnostics = foldRepeats(all.flatMap((text) => text.diagnostics));
    return quoted({ inputs: all.flatMap(({ inputs }) => inputs), diagnostics });
  }

  /** Sets what was last read, which takes the place of the last good proof only if that succeeds. */
  async function set(): Promise<{ book?: BookFacts; diagnostics: Diagnostic[] }> {
    const proof = latest?.proof;
    if (!proof) return { diagnostics: [] };
    const { diagnostics } = viewed === 'ebook' ? (await proof.ebook()).outline : await proof.pages(viewed);
    good = proof;
    return quoted({ book: proof.facts, diagnostics });
  }

  async function view(next: typeof viewed): Promise<Proof> {
    viewed = next;
    // This process has taken the place of one that died between two saves.
    if (!latest) await read().then(set);
    if (!good) throw new Failure('input', 'There is no book to show yet.');
    return good;
  }

  return {
    /** Answers once all that was asked before is done. */
    idle: answering(async () => {}),
    read: answering(read),
    set: answering(set),
    spread: answering(async (format: PagedFormat, goal: Goal) => {
      const proof = await view(format);
      return quoted(spreadAt(await proof.pages(format), goal));
    }),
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

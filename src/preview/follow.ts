import type { Trial } from './design/trial.js';
import type { Notices } from './notices.js';
import type { ProofProcess } from './proofs/process.js';
import type { BookFacts, BookNotice } from './protocol.js';
import { type Rounds, repeatOnChange } from './watch.js';

/** What was wrong with one state of a manuscript, as it was read and as it was set. */
export type Findings = Pick<BookNotice, 'diagnostics' | 'failure'>;

export interface Following extends Pick<Rounds<unknown>, 'manuscripts' | 'onTrouble' | 'signal'> {
  proofs: ProofProcess;
  notices: Notices;
  trial: Trial;
  /** The book is about to be read again. */
  onChange(): void;
  onProof(findings: Findings): void;
}

/** Keeps the proof in step with the manuscript, and the open pages with the proof, until the abort. */
export function follow({ proofs, notices, trial, onChange, onProof, ...watching }: Following): Promise<void> {
  let book: BookFacts | undefined;

  async function read() {
    notices.post({ type: 'work', fraction: 0 });
    onChange();
    await proofs.finishOrStop();
    const settingsFile = await trial.refresh();
    const { changed, options } = trial;
    const reply = await proofs.read(options);
    if ('error' in reply) return { diagnostics: [], failure: reply.error, changed };
    const { diagnostics, inputs, settings } = reply.value;
    if (settings) trial.learn(settings);
    return { diagnostics, inputs: [...inputs, ...settingsFile], changed };
  }

  async function publish(reading: Findings, outdated: AbortSignal): Promise<void> {
    const reply = await proofs.ask((proofer) => proofer.set());
    const set = 'value' in reply ? reply.value : undefined;
    // Errors are not shown when the file has changed again, since it was probably read in the middle of a save.
    if (outdated.aborted && !set?.book) return;
    book = set?.book ?? book;
    const { diagnostics, failure = 'error' in reply ? reply.error : undefined } = reading;
    notices.post({ type: 'book', book, diagnostics, failure });
    if (!outdated.aborted) notices.post({ type: 'work' });
    onProof({ diagnostics: [...diagnostics, ...(set?.diagnostics ?? [])], failure });
  }

  return repeatOnChange<Findings>({
    ...watching,
    read,
    // The next round does not wait for this one, which may be stuck: `read` stops it if so.
    use: async (reading, outdated) => void publish(reading, outdated),
  });
}

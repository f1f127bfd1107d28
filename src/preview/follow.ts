import type { Notices } from './notices.js';
import type { ProofProcess } from './proofs/process.js';
import type { BookFacts, BookNotice } from './protocol.js';
import { type Rounds, repeatOnChange } from './watch.js';

/** What was wrong with one state of a manuscript, as it was read and as it was set. */
export type Findings = Pick<BookNotice, 'diagnostics' | 'failure'>;

export interface Following extends Pick<Rounds<unknown>, 'manuscripts' | 'onTrouble' | 'signal'> {
  proofs: ProofProcess;
  notices: Notices;
  onProof(findings: Findings): void;
}

/** Keeps the proof in step with the manuscript, and the open pages with the proof, until the abort. */
export function follow({ proofs, notices, onProof, ...watching }: Following): Promise<void> {
  let book: BookFacts | undefined;

  async function read() {
    notices.post({ type: 'work', fraction: 0 });
    await proofs.finishOrStop();
    const reply = await proofs.ask((proofer) => proofer.read());
    return 'value' in reply ? reply.value : { diagnostics: [], failure: reply.error };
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

import { getSystemErrorMap } from 'node:util';
import { Failure, type FormatError } from '../diagnostics/failure.js';
import { isFileInUse } from '../disk/rename.js';

/** Why an attempt failed. */
export interface Fault {
  error: FormatError;
  /** Another attempt may well succeed. */
  retryable: boolean;
  /** Of a bug, for the log. */
  stack?: string;
}

const RETRYABLE_SYSTEM_ERRORS = new Set([
  'EAGAIN',
  'EBUSY',
  'EINTR',
  'EIO',
  'EMFILE',
  'ENFILE',
  'ENOMEM',
  'ESTALE',
]);

export const CANCELLED: FormatError = { code: 'cancelled', message: 'The build was cancelled.' };

/** Sorts whatever was thrown into a failure that was expected, a fault of the system, or a bug. */
export function faultOf(thrown: unknown): Fault {
  if (thrown instanceof Failure) {
    const { code, message, hint } = thrown;
    return { error: { code, message, ...(hint !== undefined && { hint }) }, retryable: code === 'crash' };
  }
  if (isSystemError(thrown)) {
    const message = `A file could not be read or written: ${reasonOf(thrown)}.`;
    return {
      error: {
        code: 'io',
        message,
        ...(thrown.path !== undefined && { hint: `The file is ${thrown.path}.` }),
      },
      retryable: RETRYABLE_SYSTEM_ERRORS.has(thrown.code ?? ''),
    };
  }
  const hint = 'This is a fault in Codexis. Please report it, with the log that --log-file writes.';
  const stack = thrown instanceof Error ? thrown.stack : undefined;
  return { error: { code: 'crash', message: String(thrown), hint }, retryable: true, stack };
}

export function writeError(path: string, thrown: unknown): FormatError {
  if (isFileInUse(thrown)) {
    return {
      code: 'io',
      message: `Cannot replace ${path}: another program has it open, or it is read-only.`,
      hint: `Close ${path} in the program that shows it, then build again.`,
    };
  }
  return {
    code: 'io',
    message: `Cannot write to ${path}: ${reasonOf(thrown)}.`,
    hint: 'Choose a folder that you may write to, and that has room, with --out.',
  };
}

/** The system's own words, such as "no space left on device", without the call and the path. */
export function reasonOf(thrown: unknown): string {
  if (isSystemError(thrown)) return getSystemErrorMap().get(thrown.errno ?? 0)?.[1] ?? thrown.message;
  return thrown instanceof Error ? thrown.message : String(thrown);
}

function isSystemError(thrown: unknown): thrown is NodeJS.ErrnoException {
  return thrown instanceof Error && 'syscall' in thrown;
}

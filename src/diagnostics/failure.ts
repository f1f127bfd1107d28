export const ERROR_CODES = [
  'input',
  'tool-missing',
  'tool-failed',
  'timeout',
  'out-of-memory',
  'crash',
  'io',
  'circuit-open',
  'dependency-failed',
  'cancelled',
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

/** Why a format was not built, as the result map gives it. */
export interface FormatError {
  code: ErrorCode;
  message: string;
  hint?: string;
}

/** An expected way for a job to fail. Its message is for the user, who never sees its stack. */
export class Failure extends Error implements FormatError {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly hint?: string,
  ) {
    super(message);
  }
}

/** Damage that shows only when a format decodes the pixels. `checked` adds where the book uses the image. */
export class DamagedImage extends Failure {
  constructor(
    readonly image: { asset: string; name: string },
    readonly reason: string,
    where = '',
    hint = 'The file is damaged or cut short. Export it again.',
  ) {
    const message = `The image ${image.name}${where} cannot be read: ${reason}`;
    super('input', message, hint);
  }
}

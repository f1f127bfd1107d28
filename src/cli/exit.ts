export const EXIT = {
  built: 0,
  failed: 1,
  usage: 2,
  partial: 3,
  SIGINT: 130,
  SIGTERM: 143,
  SIGHUP: 129,
} as const;

/** The command line is wrong, in a way that shows only once the command has loaded. */
export class UsageError extends Error {}

import { createRequire } from 'node:module';

/** Required, since to import CommonJS Node first starts a parser that looks for its exports. */
export const { Command, CommanderError, InvalidArgumentError, Option } = createRequire(import.meta.url)(
  'commander',
) as typeof import('commander');

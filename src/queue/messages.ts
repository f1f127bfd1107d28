// All that crosses Redis or the storage. Whatever is read from either passes one of these schemas first.
import * as z from 'zod/mini';
import type { JobEvent } from '../build/submission.js';
import { CODES } from '../diagnostics/codes.js';
import type { Diagnostic, DiagnosticCode } from '../diagnostics/diagnostic.js';
import { ERROR_CODES } from '../diagnostics/failure.js';
import type { RouteChoices } from '../formats/choices.js';
import { FORMATS } from '../formats/registry.js';
import { routeOptionsOf } from '../formats/route-options.js';

/** Of a job's payload. A release that does more than add an optional field raises it, and still opens the earlier ones. */
export const PAYLOAD_VERSION = 1;

/** The only way in which a message refers to a file. */
export const hash = z.string().check(z.regex(/^[\da-f]{64}$/));

const name = z.string().check(z.regex(/^[a-z][a-z\d-]{0,63}$/));
const count = z.int().check(z.nonnegative());
const maybeText = z.optional(z.string());
const releaseSchema = z.object({ version: z.string().check(z.maxLength(64)), fingerprint: hash });
const error = z.object({ code: z.enum(ERROR_CODES), message: z.string(), hint: maybeText });

const diagnostic: z.ZodMiniType<Diagnostic> = z.object({
  severity: z.enum(['error', 'warning', 'info']),
  code: z.enum(Object.keys(CODES) as DiagnosticCode[]),
  message: z.string(),
  hint: maybeText,
  file: maybeText,
  line: z.optional(count),
  source: maybeText,
  repeats: z.optional(z.array(z.object({ file: z.string(), line: count }))),
});

const storedFile = z.object({
  sha256: hash,
  rendered: z.looseObject({ pages: z.optional(count), usedEnvironment: z.optional(z.boolean()) }),
});

/** A field for each option that a format declares. */
const choices = Object.fromEntries(
  routeOptionsOf(FORMATS).map(({ name, values }) => [name, z.optional(z.enum(values))]),
) as unknown as { [Name in keyof RouteChoices]-?: z.ZodMiniOptional<z.ZodMiniType<RouteChoices[Name]>> };

export const payloadSchema = z.strictObject({
  version: z.literal(PAYLOAD_VERSION),
  release: releaseSchema,
  /** For the worker's log, and nothing else. */
  book: z.string(),
  /** The hash of the stored input. */
  edition: hash,
  format: name,
  ...choices,
  /** By format, the needs that were made before it was sent. Any other is its child in the flow. */
  inputs: z.record(name, storedFile),
  /** Kept by workers: how often it has been started again, after the loss of one of them. */
  takeovers: z.optional(count),
});
export type Payload = z.infer<typeof payloadSchema>;

const spent = { attempts: count, durationMs: count };

const replySchema = z.discriminatedUnion('status', [
  z.object({
    status: z.literal('built'),
    format: name,
    file: storedFile,
    diagnostics: z.array(diagnostic),
    via: maybeText,
    cached: z.boolean(),
    ...spent,
  }),
  z.object({ status: z.literal('failed'), ...spent, error }),
]);
export type JobReply = z.infer<typeof replySchema>;

/** Kept in the storage under a job's key. */
export const recordSchema = z.object({
  file: storedFile,
  diagnostics: z.array(diagnostic),
  environment: maybeText,
});
export type JobRecord = z.infer<typeof recordSchema>;

const eventSchema: z.ZodMiniType<JobEvent> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('attempt'), attempt: count }),
  z.object({
    type: z.literal('progress'),
    fraction: z.number().check(z.gte(0), z.lte(1)),
    stage: z.string(),
  }),
  z.object({ type: z.literal('fault'), error, retrying: z.boolean(), stack: maybeText }),
]);

export const eventsSchema = z.array(eventSchema);

/** What a job returns, with its last events. A format that fails is still a job that was done. */
export const returnedSchema = z.object({ reply: replySchema, events: eventsSchema });
export type Returned = z.infer<typeof returnedSchema>;

const request = { format: name, choices: z.object(choices) };

/** All that one release needs to know of another's worker. Every release keeps it. */
export const anyWorkerSchema = z.object({ release: releaseSchema });

/** What a worker can do. A format and choices that are in neither `converts` nor `lacks` need no tool. */
export const capabilitiesSchema = z.object({
  release: releaseSchema,
  jobs: count,
  /** It runs every job in a container. */
  isolates: z.boolean(),
  lanes: z.array(name),
  converts: z.array(
    z.object({
      ...request,
      lane: name,
      needs: z.array(name),
      cost: z.number(),
      fallsBack: z.optional(z.boolean()),
    }),
  ),
  lacks: z.array(z.object({ ...request, error })),
});
export type Capabilities = z.infer<typeof capabilitiesSchema>;

/** Undefined unless `text` is JSON that fits. */
export function parseJson<Value>(schema: z.ZodMiniType<Value>, text = ''): Value | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

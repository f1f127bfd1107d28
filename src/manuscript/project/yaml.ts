import {
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  LineCounter,
  type ParsedNode,
  parseDocument,
} from 'yaml';
import { canonical, kebabCase } from '../../config/keys.js';
import type { KeyPath, Layer } from '../../config/stated.js';
import { type Diagnostic, diagnostic, type Report, type Source } from '../../diagnostics/diagnostic.js';
import { LIMITS, MEGABYTE } from './limits.js';

const QUOTING_HINT =
  'Put a value in "quotes" if it has a colon, or starts with a sign such as * [ { @ or a quote.';

/** People close a file of metadata as they would front matter, which in YAML would start a second document. */
const CLOSING_RULE = /\n---\s*$/;

/** Ends the reading of a document from any depth. */
class Refusal extends Error {
  constructor(readonly found: Diagnostic) {
    super(found.message);
  }
}

/** Settings from YAML that starts at `start`. When there are none, it has reported the first reason. */
export function readYaml(text: string, start: Source, shared: boolean, report: Report): Layer | undefined {
  const read = parseYaml(text, start);
  if ('values' in read) return { ...read, shared };
  report(read);
  return undefined;
}

function parseYaml(text: string, start: Source): Omit<Layer, 'shared'> | Diagnostic {
  if (text.length > LIMITS.settingsBytes) {
    return diagnostic(
      'limit-exceeded',
      `The YAML is longer than the limit of ${LIMITS.settingsBytes / MEGABYTE} MB.`,
      start,
    );
  }
  const lineCounter = new LineCounter();
  const placeAt = (offset: number): Source => ({
    file: start.file,
    line: start.line + lineCounter.linePos(Math.min(offset, text.trimEnd().length)).line - 1,
  });
  try {
    // The failsafe schema keeps every scalar as it was typed. Repeated keys are found below, in linear time.
    const options = {
      schema: 'failsafe',
      customTags: ['null' as const],
      uniqueKeys: false,
      prettyErrors: false,
    };
    const document = parseDocument(text.replace(CLOSING_RULE, ''), { ...options, lineCounter });
    const [error] = document.errors;
    if (error) {
      const hint = error.code === 'TAB_AS_INDENT' ? 'Indent with spaces.' : QUOTING_HINT;
      const reason = error.code === 'MULTIPLE_DOCS' ? 'It holds more than one document' : error.message;
      return diagnostic('bad-syntax', `The YAML cannot be read. ${reason}.`, placeAt(error.pos[0]), hint);
    }
    if (document.contents && !isMap(document.contents) && document.contents.toJSON() !== null) {
      return diagnostic(
        'bad-syntax',
        'Settings must be lines of the form "key: value".',
        placeAt(document.contents.range[0]),
      );
    }
    return toValues(document, placeAt);
  } catch (error) {
    if (error instanceof Refusal) return error.found;
    if (error instanceof RangeError)
      return diagnostic('limit-exceeded', 'The YAML is nested too deeply.', start);
    throw error;
  }
}

/** Plain values under canonical keys, without the empty ones, and a way back to their lines. */
function toValues(document: Document.Parsed, placeAt: (offset: number) => Source): Omit<Layer, 'shared'> {
  const offsets = new Map<unknown, Map<PropertyKey, number>>();
  let aliases = 0;

  function convert(node: ParsedNode | null): unknown {
    if (isAlias(node)) {
      const at = placeAt(node.range[0]);
      // Counting every expansion stops both a cycle and an exponential chain.
      if (++aliases > LIMITS.yamlAliases) {
        throw new Refusal(
          diagnostic('limit-exceeded', `YAML aliases expand more than ${LIMITS.yamlAliases} times.`, at),
        );
      }
      const target = node.resolve(document) as ParsedNode | undefined;
      if (target) return convert(target);
      throw new Refusal(
        diagnostic(
          'bad-syntax',
          `YAML takes *${node.source} for an alias, and there is no such anchor.`,
          at,
          QUOTING_HINT,
        ),
      );
    }
    if (isScalar(node)) return node.value === null || node.value === '' ? undefined : String(node.value);
    if (isSeq(node)) {
      const items = node.items.map((item) => ({ value: convert(item), offset: item.range[0] }));
      const kept = items.filter(({ value }) => value !== undefined);
      const values = kept.map(({ value }) => value);
      offsets.set(values, new Map(kept.map(({ offset }, index) => [index, offset])));
      return values;
    }
    if (!isMap(node)) return undefined;
    const values = new Map<string, unknown>();
    const keyOffsets = new Map<PropertyKey, number>();
    const spellings = new Set<string>();
    for (const pair of node.items) {
      const offset = pair.key.range[0];
      const spelt = kebabCase(String(pair.key));
      if (spellings.has(spelt)) {
        throw new Refusal(
          diagnostic(
            'bad-syntax',
            `"${spelt}" is given twice.`,
            placeAt(offset),
            'For several values, give one key a list: [one, two].',
          ),
        );
      }
      spellings.add(spelt);
      const key = canonical(spelt);
      const value = convert(pair.value);
      // A setting's own name outranks a synonym.
      if (value === undefined || (values.has(key) && key !== spelt)) continue;
      values.set(key, value);
      keyOffsets.set(key, offset);
    }
    const group = Object.fromEntries(values);
    offsets.set(group, keyOffsets);
    return group;
  }

  const values = (convert(document.contents) ?? {}) as Layer['values'];
  function placeOf(path: KeyPath): Source {
    let value: unknown = values;
    let offset = 0;
    for (const step of path) {
      const found = offsets.get(value)?.get(step);
      if (found === undefined) continue;
      offset = found;
      value = (value as Record<PropertyKey, unknown>)[step];
    }
    return placeAt(offset);
  }
  return { values, placeOf };
}

import {
  type Alias,
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type ParsedNode,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { editionName } from '../../config/edition-names.js';
import { canonical, kebabCase } from '../../config/keys.js';
import { SETTING_KEYS } from '../../config/schema.js';
import { FIRST_KEYS, type KeyPath, type Layer } from '../../config/stated.js';
import { type Diagnostic, diagnostic, type Report, type Source } from '../../diagnostics/diagnostic.js';
import { LIMITS } from './limits.js';

export const QUOTING_HINT =
  'Put a value in "quotes" if it has a colon or a #, or starts with a sign such as * [ { @ or a quote.';

/** Free text, in which `Issue #1` is likelier than a comment. */
const PROSE_KEYS = ['title', 'subtitle', 'description', 'rights', 'scene-break'];

/** Plain values under canonical keys, unless the keys are an author's words, without the empty ones, and a way back to their lines. */
export function toLayer(
  document: Document.Parsed,
  placeAt: (offset: number) => Source,
  shared: boolean,
  report: Report,
  keysAsTyped: boolean,
): Layer | undefined {
  const offsets = new Map<unknown, Map<PropertyKey, number>>();
  let aliases = 0;
  let refusal: Diagnostic | undefined;

  function convert(node: ParsedNode | null): unknown {
    if (refusal) return undefined;
    if (isAlias(node)) return convert(targetOf(node));
    if (isSeq(node)) return toList(node);
    if (isMap(node)) return toGroup(node);
    return isScalar(node) && node.value !== null && node.value !== '' ? String(node.value) : undefined;
  }

  function targetOf(alias: Alias.Parsed): ParsedNode | null {
    const at = placeAt(alias.range[0]);
    const target = alias.resolve(document) as ParsedNode | undefined;
    // Counting every expansion stops both a cycle and an exponential chain.
    if (++aliases > LIMITS.yamlAliases) {
      refusal = diagnostic(
        'limit-exceeded',
        `YAML aliases expand more than ${LIMITS.yamlAliases} times.`,
        at,
      );
    } else if (!target) {
      const message = `YAML takes *${alias.source} for an alias, and there is no such anchor.`;
      refusal = diagnostic('bad-syntax', message, at, QUOTING_HINT);
    }
    return target ?? null;
  }

  function toList({ items }: YAMLSeq.Parsed): unknown[] {
    const kept = items
      .map((item) => ({ value: convert(item), offset: item.range[0] }))
      .filter(({ value }) => value !== undefined);
    const list = kept.map(({ value }) => value);
    offsets.set(list, new Map(kept.map(({ offset }, index) => [index, offset])));
    return list;
  }

  function toGroup(map: YAMLMap.Parsed): object {
    const values = new Map<string, unknown>();
    const keyOffsets = new Map<PropertyKey, number>();
    const spellings = new Set<string>();
    for (const pair of map.items) {
      const [offset] = pair.key.range;
      const spelt = keysAsTyped ? String(pair.key) : kebabCase(String(pair.key));
      const key = keysAsTyped ? spelt : canonical(spelt);
      const isOurs = !shared || (map === document.contents && SETTING_KEYS.includes(key));
      // A preamble may come in several pieces.
      const isPreamble = key === 'header-includes';
      if (isOurs && spellings.has(spelt) && !isPreamble) {
        const hint = 'For several values, give one key a list: [one, two].';
        const message = `"${spelt}" is given twice.`;
        if (shared && !FIRST_KEYS.includes(key))
          report(diagnostic('ignored-setting', message, placeAt(offset), hint));
        else refusal ??= diagnostic('bad-syntax', message, placeAt(offset), hint);
      }
      spellings.add(spelt);
      if (
        isOurs &&
        PROSE_KEYS.includes(key) &&
        isScalar(pair.value) &&
        pair.value.type === 'PLAIN' &&
        /^\S/.test(pair.value.comment ?? '')
      ) {
        const message = `YAML takes "#${pair.value.comment}" for a comment, so it is not part of "${key}".`;
        report(diagnostic('ignored-setting', message, placeAt(offset), QUOTING_HINT));
      }
      const isEditions = key === 'editions' && map === document.contents && isMap(pair.value);
      const value =
        (isEditions ? toEditions(pair.value as YAMLMap.Parsed) : convert(pair.value)) ??
        (shared ? undefined : unquotedColor(pair.value));
      // A setting's own name outranks a synonym.
      if (value === undefined || (values.has(key) && key !== spelt)) continue;
      values.set(key, isPreamble && values.has(key) ? [values.get(key), value] : value);
      keyOffsets.set(key, offset);
    }
    const group = Object.fromEntries(values);
    offsets.set(group, keyOffsets);
    return group;
  }

  /** The names are the author's own, so they are not respelt. An edition need not state anything. */
  function toEditions({ items }: YAMLMap.Parsed): object {
    const editions = new Map<string, unknown>();
    const nameOffsets = new Map<PropertyKey, number>();
    for (const { key, value } of items) {
      const name = editionName(String(key));
      const [offset] = key.range;
      if (editions.has(name))
        refusal ??= diagnostic('bad-syntax', `The edition "${name}" is given twice.`, placeAt(offset));
      editions.set(name, convert(value) ?? {});
      nameOffsets.set(name, offset);
    }
    const group = Object.fromEntries(editions);
    offsets.set(group, nameOffsets);
    return group;
  }

  function placeOf(path: KeyPath): Source {
    let value: unknown = values;
    let offset = 0;
    for (const step of path) {
      const found = offsets.get(value)?.get(step);
      // One value may stand for a list of one, so a step that leads nowhere is passed over.
      if (found === undefined) continue;
      offset = found;
      value = (value as Record<PropertyKey, unknown>)[step];
    }
    return placeAt(offset);
  }

  const values = (convert(document.contents) ?? {}) as Layer['values'];
  if (!refusal) return { values, placeOf, shared };
  report(refusal);
  return undefined;
}

/** In `color: #8a1c1c`, YAML sees a comment and no value. */
function unquotedColor(node: ParsedNode | null): string | undefined {
  const digits = isScalar(node) && /^(?:[\da-f]{3}){1,2}(?=\s|$)/i.exec(node.comment ?? '')?.[0];
  return digits ? `#${digits}` : undefined;
}

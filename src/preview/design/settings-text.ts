// Changes one setting in the text of a codexis.yaml. The text is spliced, never written anew, so that every other
// character stays as the author typed it.
import { isMap, isScalar, type Pair, type ParsedNode, parseDocument, type YAMLMap } from 'yaml';
import { canonical } from '../../config/keys.js';
import { CLOSING_RULE, YAML_OPTIONS } from '../../manuscript/project/yaml.js';

type Entry = Pair<ParsedNode, ParsedNode | null>;

/** The text has a form in which the setting cannot be changed without changing something else. */
export class Uneditable extends Error {}

/** A scalar as it was typed, true for a group or a list, and nothing where the text does not state it. */
export function settingIn(text: string, path: readonly string[]): string | true | undefined {
  const entries = entriesAlong(rootOf(text), path);
  const value = entries[path.length - 1]?.entry.value;
  if (isEmpty(value)) return undefined;
  return isScalar(value) ? String(value.value) : true;
}

/** Without a value, the setting is taken out. */
export function withSetting(text: string, path: readonly string[], value: string | undefined): string {
  const changed = value === undefined ? without(text, path) : stating(text, path, value);
  if (parse(changed).errors.length > 0 || settingIn(changed, path) !== value) throw new Uneditable();
  return changed;
}

function parse(text: string) {
  return parseDocument(text.replace(CLOSING_RULE, '\n'), YAML_OPTIONS);
}

/** One text is asked about each of the page's controls in turn. */
let last: { text: string; root: ParsedNode | null } | undefined;

function rootOf(text: string): ParsedNode | null {
  if (last?.text !== text) last = { text, root: parse(text).contents };
  return last.root;
}

function isEmpty(node: ParsedNode | null | undefined): boolean {
  return !node || (isScalar(node) && (node.value === null || node.value === ''));
}

/** The entry for each key of the path, as far as they exist. Keys match in any spelling that the reader takes. */
function entriesAlong(node: ParsedNode | null, [key, ...rest]: readonly string[]) {
  const found: { map: YAMLMap.Parsed; entry: Entry }[] = [];
  if (key === undefined || !isMap(node)) return found;
  const entry = node.items.find(
    (item) => isScalar(item.key) && canonical(String(item.key)) === canonical(key),
  );
  if (entry) found.push({ map: node, entry }, ...entriesAlong(entry.value, rest));
  return found;
}

function stating(text: string, path: readonly string[], value: string): string {
  const root = rootOf(text);
  const entries = entriesAlong(root, path);
  const { entry } = entries.at(-1) ?? {};
  const missing = path.slice(entries.length);
  const scalar = /^\w[\w.-]*$/.test(value) ? value : JSON.stringify(value);
  const group = entry ? entry.value : root;
  if (missing.length > 0 && isMap(group)) return withEntry(text, group, missing, scalar);
  if (!entry) {
    if (!isEmpty(root)) throw new Uneditable();
    return withLines(text, text.length, blockLines(missing, scalar, 0));
  }
  if (missing.length > 0 && !isEmpty(entry.value)) throw new Uneditable();
  return withValue(text, entry, flowValue(missing, scalar));
}

function withValue(text: string, { key, value }: Entry, written: string): string {
  const end = endOf(text, { key, value } as Entry);
  const afterColon = text.indexOf(':', key.range[1]) + 1;
  // A group on the lines below gives way to a value on the line of its key.
  if (!value || isEmpty(value) || (isMap(value) && !value.flow))
    return `${text.slice(0, afterColon)} ${written}${text.slice(end)}`;
  return text.slice(0, value.range[0]) + written + text.slice(end);
}

function withEntry(text: string, map: YAMLMap.Parsed, keys: string[], scalar: string): string {
  const last = map.items.at(-1);
  const end = last ? endOf(text, last) : map.range[0] + 1;
  if (map.flow) {
    const written = `${keys[0]}: ${flowValue(keys.slice(1), scalar)}`;
    return text.slice(0, end) + (last ? `, ${written}` : ` ${written} `) + text.slice(end);
  }
  const start = last?.key.range[0] ?? 0;
  const indent = text.slice(lineStart(text, start), start).replace('\uFEFF', '').length;
  return withLines(text, lineEnd(text, end), blockLines(keys, scalar, indent));
}

function without(text: string, path: readonly string[]): string {
  const found = entriesAlong(rootOf(text), path)[path.length - 1];
  if (!found) return text;
  const { map, entry } = found;
  const [start, end] = [entry.key.range[0], endOf(text, entry)];
  if (map.items.length === 1 && path.length > 1) {
    const parent = path.slice(0, -1);
    const edition = parent.length === 2 && parent[0] === 'editions' && entriesAlong(rootOf(text), parent)[1];
    // An edition that states nothing is an edition still.
    return edition ? withValue(text, edition.entry, '{}') : without(text, parent);
  }
  if (map.flow) {
    const at = map.items.indexOf(entry);
    const [before, after] = [map.items[at - 1], map.items[at + 1]];
    if (after) return text.slice(0, start) + text.slice(after.key.range[0]);
    return text.slice(0, before ? endOf(text, before) : start) + text.slice(end);
  }
  const comment = text.slice(end, lineEnd(text, end));
  return comment.includes('#')
    ? text.slice(0, start) + text.slice(end).trimStart()
    : text.slice(0, lineStart(text, start)) + text.slice(lineEnd(text, end));
}

/** Just after an entry's last character, before any comment or line end. */
function endOf(text: string, { key, value }: Entry): number {
  const last = isMap(value) && !value.flow && value.items.at(-1);
  if (last) return endOf(text, last);
  if (!value || value.range[0] === value.range[1]) return text.indexOf(':', key.range[1]) + 1;
  return text.slice(0, value.range[1]).trimEnd().length;
}

function flowValue(keys: readonly string[], scalar: string): string {
  return keys.reduceRight((inner, key) => `{ ${key}: ${inner} }`, scalar);
}

function blockLines(keys: readonly string[], scalar: string, indent: number): string[] {
  return keys.map(
    (key, depth) =>
      `${' '.repeat(indent + 2 * depth)}${key}:${depth === keys.length - 1 ? ` ${scalar}` : ''}`,
  );
}

function withLines(text: string, at: number, lines: string[]): string {
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const before = text.slice(0, at);
  const opening = before === '' || before.endsWith('\n') ? '' : newline;
  return before + opening + lines.map((line) => line + newline).join('') + text.slice(at);
}

function lineStart(text: string, at: number): number {
  return text.lastIndexOf('\n', at - 1) + 1;
}

/** Just after the line end. */
function lineEnd(text: string, at: number): number {
  return text.indexOf('\n', at) + 1 || text.length;
}

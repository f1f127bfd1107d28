/** The line that opens or closes a fenced block: its indent, its marks, and what follows them. */
export const FENCE_LINE = /^([ \t>]*)(`{3,}(?=[^`]*$)|`{3,}(?=\{)|~{3,}|:{3,})\s*(.*)$/;

export function closesFence(text: string, marks: string): boolean {
  const [, , own = '', info] = FENCE_LINE.exec(text) ?? [];
  return info === '' && own.startsWith(marks);
}

/**
 * Tells, of each line in turn, whether it lies inside fenced code. For work on the text before it is parsed.
 * `holdsMarkdown` picks the fences whose content is not code. The line that opens a fence is outside it.
 */
export function codeTracker(
  holdsMarkdown: (info: string) => boolean = () => false,
): (text: string) => boolean {
  const open: { marks: string; isCode: boolean }[] = [];
  return (text) => {
    const last = open.at(-1);
    if (last && closesFence(text, last.marks)) open.pop();
    else if (!last?.isCode) {
      const [, , marks, info = ''] = FENCE_LINE.exec(text) ?? [];
      const isDivision = marks?.startsWith(':') && !/^\{[\w:-]+\}/.test(info);
      if (marks && (info || !isDivision)) open.push({ marks, isCode: !isDivision && !holdsMarkdown(info) });
    }
    return last?.isCode ?? false;
  };
}

/** The lines without the indent that all of them have. */
export function dedented(lines: string[]): string[] {
  const least = lines.reduce((most, text) => (text.trim() ? Math.min(most, text.search(/\S/)) : most), 1e9);
  return lines.map((text) => text.slice(least));
}

// pandoc takes metadata from a block of YAML anywhere in any of a book's files.
import { SETTING_KEYS } from '../../config/schema.js';
import type { Layer } from '../../config/stated.js';
import type { Report } from '../../diagnostics/diagnostic.js';
import { codeTracker } from '../dialects/fenced-lines.js';
import type { Chapter } from './documents.js';
import { picked } from './tools/tool-project.js';
import { readYaml } from './yaml.js';

const ANY_BLOCK = /\n\n---[ \t]*\n[a-z][\w-]*:/;
const LONGEST_BLOCK = 100;

/** These can only be about the whole book, whichever file's front matter has them. A story may have its own `rights` or `isbn`. */
const BOOK_KEYS = ['bibliography', 'csl', 'nocite', 'resource-path'];
/** Without one of these, the block may be a list of facts in a story. */
const SURE_KEYS = ['title', 'author', 'lang', 'rights', 'publisher', 'isbn', 'identifier', ...BOOK_KEYS];

/**
 * The settings that stand after the start of the book, taken out of the chapters' text. A block that would change what
 * is `stated` already stays, to be warned of: it is more likely the front matter of a chapter that was joined on.
 */
export function takeLateMetadata(chapters: Chapter[], stated: readonly string[], report: Report): Layer[] {
  const taken = new Set(stated);
  const layers: Layer[] = [];
  for (const chapter of chapters) {
    const { frontMatter, origin } = chapter;
    const own = picked(
      frontMatter?.values ?? {},
      BOOK_KEYS.filter((key) => !taken.has(key)),
    );
    if (frontMatter && Object.keys(own).length > 0) layers.push({ ...frontMatter, values: own });
    if (!ANY_BLOCK.test(chapter.text)) continue;
    const lines = chapter.text.split('\n');
    const isCode = codeTracker();
    for (const [start, line] of lines.entries()) {
      if (
        isCode(line) ||
        line.trimEnd() !== '---' ||
        lines[start - 1] !== '' ||
        !/^[a-z][\w-]*:/.test(lines[start + 1] ?? '')
      )
        continue;
      const ahead = lines.slice(start + 1, start + LONGEST_BLOCK);
      const length = ahead.findIndex((text) => /^(---|\.\.\.)\s*$/.test(text));
      const read = (to: Report) => readYaml(ahead.slice(0, length).join('\n'), origin(start + 1), true, to);
      const keys = Object.keys((length > 0 && read(() => {})?.values) || {}).filter((key) =>
        SETTING_KEYS.includes(key),
      );
      const layer =
        keys.some((key) => SURE_KEYS.includes(key)) && !keys.some((key) => taken.has(key)) && read(report);
      if (!layer) continue;
      layers.push(layer);
      for (const key of keys) taken.add(key);
      lines.fill('', start, start + length + 2);
    }
    chapter.text = lines.join('\n');
  }
  return layers;
}

import type { Metadata } from '../../book/book.js';
import { plainText } from '../../book/walk.js';
import { HEAD_FIELD, type HEAD_FIELDS } from '../../config/head-fields.js';
import type { Design } from '../../config/settings.js';
import { withoutFullStop } from '../matter/opener.js';
import type { Unit } from '../matter/plan.js';

type Fields = Record<(typeof HEAD_FIELDS)[number], string>;

/** What an empty field leaves at either end of a text: the marks that parted it from the next. */
const LOOSE_ENDS = /^[\s·•|/:,–—-]+|[\s·•|/:,–—-]+$/g;

/** What the running head of a unit's left or right pages says. */
export function headText(side: 'left' | 'right', design: Design, metadata: Metadata, unit: Unit): string {
  const fields: Partial<Record<string, string>> & Fields = fieldsOf(metadata, unit);
  const template = design.runningHeadTexts?.[side];
  if (template !== undefined) {
    const text = template.replace(HEAD_FIELD, (_, name: string) => fields[name] ?? '');
    const hasEmpty = [...template.matchAll(HEAD_FIELD)].some(([, name = '']) => !fields[name]);
    return hasEmpty ? text.replace(LOOSE_ENDS, '') : text;
  }
  const kind = design.runningHeads[side];
  if (kind === 'none') return '';
  if (kind === 'chapter' && fields.chapter) return [unit.part, fields.chapter].filter(Boolean).join(' · ');
  return fields[kind] || fields.title;
}

function fieldsOf({ title, subtitle = '', authors }: Metadata, { section, partTitle = '' }: Unit): Fields {
  const own = section.opener?.title.length ? section.opener.title : section.title;
  const [first] = section.blocks;
  return {
    title,
    subtitle,
    author: authors.join(', '),
    part: partTitle,
    chapter: section.runningHead ?? (section.showTitle ? plainText(withoutFullStop(own)).trim() : ''),
    'chapter-subtitle':
      first?.kind === 'paragraph' && first.role === 'chapter-subtitle' ? plainText(first.inlines) : '',
  };
}

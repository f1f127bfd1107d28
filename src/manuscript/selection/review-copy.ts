import type { Book, Section } from '../../book/book.js';
import type { Paragraph } from '../../book/nodes.js';

/** Text that reflows has no pages to carry the notice of a review copy, so there it ends each chapter. */
export function withReviewNotices(book: Book, notice: string): Book {
  const isMarked = ({ role, form, blocks }: Section) =>
    role !== 'part' && role !== 'index' && form !== 'inscription' && blocks.length > 0;
  const marked = (section: Section): Section => {
    const paragraph: Paragraph = {
      kind: 'paragraph',
      at: section.at,
      classes: ['review-copy'],
      align: 'center',
      unindented: true,
      inlines: [{ kind: 'text', text: notice }],
    };
    return { ...section, blocks: [...section.blocks, paragraph] };
  };
  return {
    ...book,
    sections: book.sections.map((section) => (isMarked(section) ? marked(section) : section)),
  };
}

// What a section's opener has besides its title: a subtitle, pictures, and its number as the design writes it.
import type { ImageInfo, Section, SectionRole } from '../../book/book.js';
import type { Image } from '../../book/nodes.js';
import { sectionBlocks } from '../../book/walk.js';
import { nearest } from '../../config/suggest.js';
import { type DesignPicture, NO_PICTURE, type OpenerSettings } from '../project/opener-settings.js';
import { rewriteLabels } from '../structure/label-styles.js';
import type { SettledPlan } from '../structure/outline.js';
import { hasClass } from '../tree/element.js';
import { quoted } from '../warn.js';
import { plainProse } from './inlines.js';
import type { Reading } from './scope.js';

/** The sections of the body that take the pictures which a book gives to all of its chapters. */
const CHAPTERS: SectionRole[] = ['chapter', 'prologue', 'epilogue'];

/** In points: the box that a picture fits in when no width is stated. */
const USUAL_BOX = { opener: { width: 288, height: 126 }, sceneBreak: { width: 144, height: 28 } };

/** A drawing has CSS pixels, and any other picture is sharp in print at 300 to the inch. */
const pointsPerPixel = ({ format }: ImageInfo) => (format === 'svg' ? 0.75 : 72 / 300);

export async function completeOpeners(
  sections: Section[],
  plans: ReadonlyMap<Section, SettledPlan | undefined>,
  book: Reading,
  openers: OpenerSettings | undefined,
): Promise<void> {
  const { draft, usedImages } = book;
  const shown = ({ info, at, width }: DesignPicture, box?: { width: number; height: number }): Image => {
    usedImages[info.asset] = info;
    const fitting =
      box && Math.min(info.width * pointsPerPixel(info), box.width, (box.height * info.width) / info.height);
    const value = width ?? fitting;
    return {
      kind: 'image',
      at,
      asset: info.asset,
      alt: '',
      decorative: true,
      ...(value && { width: { value, unit: 'pt' } }),
    };
  };

  const numbered: Section[] = [];
  for (const section of sections) {
    const plan = plans.get(section);
    if (!plan) continue;
    const { attributes } = plan.heading;
    reportSlips(plan);
    const isChapter =
      section.matter === 'body' && CHAPTERS.includes(section.role) && section.showTitle && plan.rank === 0;
    const pictureOf = async (key: 'image' | 'background'): Promise<DesignPicture | undefined> => {
      const name = attributes[key]?.trim();
      if (!name) return isChapter ? openers?.[key] : undefined;
      const info =
        name === NO_PICTURE ? undefined : await draft.image(name, plan.document.source, section.at, false);
      return info && { info, at: section.at };
    };
    const [image, background] = [await pictureOf('image'), await pictureOf('background')];
    if (image) section.openerImage = shown({ ...image, width: openers?.imageWidth }, USUAL_BOX.opener);
    if (background) section.background = shown(background);

    const prose = (text: string) => plainProse(text, { book, lang: section.lang ?? draft.lang });
    if (attributes['running-head']) section.runningHead = prose(attributes['running-head']);
    if (section.showTitle) addSubtitle(section, attributes.subtitle && prose(attributes.subtitle));
    if (
      isChapter &&
      section.role === 'chapter' &&
      section.matter === 'body' &&
      !hasClass(plan.heading, 'unnumbered')
    )
      numbered.push(section);
    if (!openers?.sceneBreak) continue;
    for (const block of sectionBlocks(section)) {
      if (block.kind === 'scene-break') block.image = shown(openers.sceneBreak, USUAL_BOX.sceneBreak);
    }
  }
  if (openers) await rewriteLabels(sections, numbered, openers, book);
}

const OPENER_ATTRIBUTES = ['subtitle', 'image', 'background', 'running-head'];

function reportSlips({ heading, document }: SettledPlan): void {
  for (const name of Object.keys(heading.attributes)) {
    const meant = nearest(name, OPENER_ATTRIBUTES, 1);
    if (!meant || meant === name) continue;
    const message = `A heading has no attribute ${quoted(name)}, so it is passed over.`;
    document.warn('bad-attribute', message, heading.line, `Did you mean "${meant}"?`);
  }
}

/** The subtitle is the `subtitle` of the heading, or a lesser heading straight under it that has that class. */
function addSubtitle({ at, blocks }: Section, text: string | undefined): void {
  const [first] = blocks;
  const role = 'chapter-subtitle';
  if (text) blocks.unshift({ kind: 'paragraph', at, role, inlines: [{ kind: 'text', text }] });
  else if (first?.kind === 'heading' && first.classes?.includes('subtitle'))
    blocks[0] = { kind: 'paragraph', at: first.at, id: first.id, role, inlines: first.inlines };
}

import type { Design } from '../../config/settings.js';
import { coverLeaf } from '../../paint/cover/leaf.js';
import { sheetOf } from '../../paint/sheet.js';
import { typesetBook } from '../../typeset/typeset.js';
import type { PageRecipe } from '../recipes.js';
import { SCREEN_PROFILE } from './pictures.js';

export const screenPages: PageRecipe<Design> = async (book, design, services) => {
  const layout = await typesetBook(book, { design, medium: 'screen' }, services);
  const { pages, trim } = layout;
  const cover = await coverLeaf(book, trim, services);
  return {
    layout,
    coverLabels: cover.map(({ label }) => label),
    sheets: [...cover.map(({ sheet }) => sheet), ...pages.map((page) => sheetOf(page, trim))],
    profile: SCREEN_PROFILE,
  };
};

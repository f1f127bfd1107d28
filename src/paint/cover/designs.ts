import type { CoverDesign } from '../../config/theme/cover-designs.js';
import type { JacketDesign } from './jacket.js';
import { labelJacket } from './label.js';
import { sunriseJacket } from './sunrise.js';
import { tilesJacket } from './tiles.js';

/** The covers of books without art, among which a theme chooses. */
export const JACKETS: Record<CoverDesign, JacketDesign> = {
  label: labelJacket,
  tiles: tilesJacket,
  sunrise: sunriseJacket,
};

import type { CoverDesign } from '../../config/theme/cover-designs.js';
import { bandsJacket } from './bands.js';
import { clothJacket } from './cloth.js';
import { eclipseJacket } from './eclipse.js';
import { hillsJacket } from './hills.js';
import type { JacketDesign } from './jacket.js';
import { labelJacket } from './label.js';
import { peaksJacket } from './peaks.js';
import { slashJacket } from './slash.js';
import { stemJacket } from './stem.js';
import { sunriseJacket } from './sunrise.js';
import { tilesJacket } from './tiles.js';
import { wreathJacket } from './wreath.js';

/** The covers of books without art, among which a theme chooses. */
export const JACKETS: Record<CoverDesign, JacketDesign> = {
  label: labelJacket,
  tiles: tilesJacket,
  sunrise: sunriseJacket,
  cloth: clothJacket,
  eclipse: eclipseJacket,
  wreath: wreathJacket,
  slash: slashJacket,
  peaks: peaksJacket,
  hills: hillsJacket,
  stem: stemJacket,
  bands: bandsJacket,
};

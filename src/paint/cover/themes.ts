import type { ThemeName } from '../../config/settings.js';
import type { JacketDesign } from './jacket.js';
import { largePrintJacket } from './large-print.js';
import { novelJacket } from './novel.js';
import { technicalJacket } from './technical.js';

/** The cover of a book without art. */
export const JACKETS: Record<ThemeName, JacketDesign> = {
  novel: novelJacket,
  technical: technicalJacket,
  'large-print': largePrintJacket,
};

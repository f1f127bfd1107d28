import type { RenderJob } from './format.js';

/** The share of a PDF's work that comes before painting. */
const TYPESETTING = 0.75;

/** Progress through the two stages of a typeset format, each from 0 to 1. */
export function stagesOf({ progress }: Pick<RenderJob, 'progress'>) {
  return {
    typesetting: (fraction: number) => progress(fraction * TYPESETTING, 'typesetting'),
    painting: (fraction: number) => progress(TYPESETTING + fraction * (1 - TYPESETTING), 'painting'),
  };
}

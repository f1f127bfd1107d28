import { WRAP_WIDTH } from '../../book/placements.js';
import type { CssTarget } from './declarations.js';

/** Pictures with a page to themselves, and with text around them. A reading system keeps its own margins, so nothing bleeds. */
export function placementRules({ profile, sides: { start, end } }: CssTarget): string {
  // A Kindle distorts a picture whose height is limited.
  const fitted = profile === 'kindle' ? '' : 'max-height: 86vh; object-fit: contain;';
  const wrapped = (name: string, side: string, inner: string) =>
    `figure.${name} { float: ${side}; width: ${WRAP_WIDTH.usual}%; max-width: ${WRAP_WIDTH.most}%; margin: 0.35em 0 0.3em; margin-${inner}: 1em; }`;
  return `figure.plate { margin-left: 0; margin-right: 0; page-break-before: always; page-break-after: always; }
figure.plate .picture > * { width: 100%; ${fitted} background: none; }
section.picture-page > figure.plate { margin: 0; page-break-before: auto; page-break-after: auto; }
${wrapped('wrap-start', start, end)}
${wrapped('wrap-end', end, start)}
figure.wrap-start .picture > *, figure.wrap-end .picture > * { display: block; width: 100%; }
figure.wrap-start ~ *, figure.wrap-end ~ * { clear: both; }
figure.wrap-start ~ p, figure.wrap-end ~ p { clear: none; }
`;
}

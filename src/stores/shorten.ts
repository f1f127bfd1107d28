import { pageDesign } from '../config/page.js';
import type { Design, Settings } from '../config/settings.js';
import { mergeSettings, type StatedSettings, validateLayer } from '../config/stated.js';
import { mostPages, trimName } from './page-limits.js';
import { adviseVolumes, type Extent } from './volumes.js';

/** KDP's usual trims that take the most pages, from small to large. */
const ROOMY_TRIMS = ['6x9', '7x10', '8x10'];
const CLOSE_SIZES = ['10', '9.5', '9'];

/** The closest setting that every printer takes and that still reads well. The gutter is for the thickest book. */
const CLOSE_SETTING = {
  leading: '1.25',
  margins: { top: '0.8in', bottom: '0.75in', inner: '0.875in', outer: '0.5in' },
};
const LONGEST_LINE_EMS = 46;

/** Each is a whole layout of a very long book. */
const MOST_TRIALS = 3;

interface Candidate {
  yaml: string;
  design: Design;
  most: number;
}

/** What to change so that a paperback is thin enough. Settings are advised only after `layOut` has tried them. */
export async function adviseShortening(
  pages: number,
  settings: Settings,
  stated: StatedSettings,
  layOut: (design: Design) => Promise<Extent>,
): Promise<string> {
  const { design, print } = settings;
  const onWhite = mostPages(design.trim, { ...print, paper: 'white' }) ?? 0;
  if (pages <= onWhite) return `Set print.paper to white, of which KDP binds ${onWhite} pages.`;
  const volumes = `divide it into ${adviseVolumes(await layOut(design), mostPages(design.trim, print) ?? pages)}`;

  // Smaller type would defeat large print.
  let untried = design.proportions.keepSize ? [] : candidates(settings, stated);
  let text = pages * capacity(design);
  for (let trial = 0; trial < MOST_TRIALS; trial++) {
    const next = untried.find((candidate) => text / capacity(candidate.design) <= candidate.most);
    if (!next) break;
    const { pages: made } = await layOut(next.design);
    if (made <= next.most)
      return `Either ${volumes}, or make it ${made} pages with these lines in codexis.yaml or the front matter: ${next.yaml}.`;
    text = made * capacity(next.design);
    untried = untried.filter((candidate) => candidate !== next);
  }
  return `No trim and readable type were found that fit it in one book, so ${volumes}.`;
}

/** The text that a page holds, in lines times ems. */
function capacity(design: Design): number {
  const { trim, margins, leading } = design;
  return lineEms(design) * Math.floor((trim.height - margins.top - margins.bottom) / leading);
}

function lineEms({ trim, margins, fontSize }: Design): number {
  return (trim.width - margins.inner - margins.outer) / fontSize;
}

/** Resolved just as they would be if the author typed them. The smallest change comes first. */
function candidates({ design: now, print }: Settings, stated: StatedSettings): Candidate[] {
  const ignore = () => {};
  const sizes = [String(now.fontSize), ...CLOSE_SIZES.filter((size) => Number(size) < now.fontSize)];
  return [...new Set([trimName(now.trim), ...ROOMY_TRIMS])].flatMap((trim) =>
    sizes.flatMap((size) => {
      const values = { trim, 'font-size': size, ...CLOSE_SETTING };
      const changed = validateLayer({ values, placeOf: () => undefined, shared: false }, ignore);
      const design = { ...now, ...pageDesign(now.proportions, mergeSettings([changed, stated]).values) };
      const most = mostPages(design.trim, print);
      if (!most || lineEms(design) > LONGEST_LINE_EMS) return [];
      return {
        yaml: Object.entries(values)
          .map(([key, value]) => `"${key}: ${flow(value)}"`)
          .join(', '),
        design,
        most,
      };
    }),
  );
}

/** A value as YAML on one line. */
function flow(value: string | object): string {
  return JSON.stringify(value).replaceAll('"', '').replace(/[:,]/g, '$& ');
}

import type { ImageInfo } from '../../book/book.js';
import type { Resources } from '../../book/resources.js';
import type { Color, ImageItem } from '../../typeset/items.js';
import { lightness, rgbOf } from '../color.js';
import type { Drawn } from '../sheet.js';
import { fill, type Jacket, type Panel } from './jacket.js';

/** The share of its width or height that art may lose to fill a panel. The usual 5:8 loses 6% on 6x9 in. */
const LARGEST_CROP = 0.12;

/** From this lightness on, a ground takes dark text. */
const LIGHT_GROUND = 0.55;

/** Art of about the panel's shape fills it. Any other is shown whole, since cropping could cut its title. */
function placeArt(art: ImageInfo, panel: Panel): ImageItem {
  const { trim, seen: paper = panel.paper } = panel;
  const [across, down] = [paper.width / art.width, paper.height / art.height];
  const fills = Math.min(across, down) / Math.max(across, down) >= 1 - LARGEST_CROP;
  const frame = fills ? paper : trim;
  const scale = (fills ? Math.max : Math.min)(frame.width / art.width, frame.height / art.height);
  const [width, height] = [art.width * scale, art.height * scale];
  const [x, y] = [frame.x + (frame.width - width) / 2, frame.y + (frame.height - height) / 2];
  return { kind: 'image', asset: art.asset, x, y, width, height };
}

/** The author's art on the front, and its chief colour on the spine and the back. */
export async function artJacket(art: ImageInfo, resources: Resources): Promise<Jacket> {
  const { dominantColor } = await import('../../images/color.js');
  const ground: Color = await dominantColor(art, resources);
  const ink = lightness(rgbOf(ground)) >= LIGHT_GROUND ? '#000000' : '#ffffff';
  return {
    front: (panel): Drawn[] => [fill(panel.paper, ground), placeArt(art, panel)],
    back: ({ paper }) => [fill(paper, ground)],
    backInk: ink,
    spine: { ground, ink },
    look: { family: 'heading' },
  };
}

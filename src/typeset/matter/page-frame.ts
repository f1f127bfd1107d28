import { isFramed, type Style, USUAL } from '../../config/theme/style.js';
import { add, type Flow, hold, newFlow } from '../flow/flow.js';
import type { FlowScope } from '../flow/scope.js';
import { frameOf } from '../flow/style.js';
import { draw } from '../flow/vbox.js';

/** Draws the frame of a style that fills its page. Gives the style for what stands on that page, inside the padding. */
export function addPageFrame(flow: Flow, page: FlowScope, style: Style): Style {
  if (!style.fillPage || !isFramed(style)) return style;
  const framed = { ...page, frames: [frameOf(page, style)] };
  const whole = add(newFlow(), framed, { items: [], height: page.house.height });
  add(flow, page, { items: draw([{ vbox: whole, top: 0 }]), x: 0, height: 0 });
  hold(flow);
  const { sides } = style.padding ?? USUAL.padding;
  return { ...style, background: false, border: false, bar: false, insetStart: sides, insetEnd: sides };
}

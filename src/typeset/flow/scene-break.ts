import type { SceneBreak } from '../../book/nodes.js';
import { add, type Flow, hold, vboxesOf } from './flow.js';
import { addText, asInlines } from './lines.js';
import { type Decoration, decorativeImage, drawnOrnament, lowered } from './ornament.js';
import { aligned, type FlowScope, onGrid, tagged } from './scope.js';
import { addStyled, styleFor, withType } from './style.js';
import { asDecoration, fuse, snap, stack } from './vbox.js';

/** The most of a page's height that the picture of a break takes. */
const TALLEST = 0.25;

/** A break stays with the text that follows it, so it may start a page and never ends one. */
export function addSceneBreak(flow: Flow, outer: FlowScope, block: SceneBreak): void {
  const { sceneBreak, sceneBreakDrawing, sceneBreakBlank } = outer.house.design;
  const style = styleFor(outer, 'scene-break', block);
  const text = asInlines(sceneBreak.trim().replaceAll(' ', '\u2003') || '*');
  const { image } = block;
  if (image || sceneBreakDrawing) {
    addStyled(flow, outer, style, (scope) => {
      const { width, text, context } = scope;
      const item = image
        ? decorativeImage(scope, image, context.maxHeight * TALLEST)
        : sceneBreakDrawing && drawnOrnament(sceneBreakDrawing, text.size, width, text.color);
      if (item) addOnLines(flow, { ...outer, x: scope.x, width, align: scope.align }, item);
    });
  } else if (sceneBreakBlank) {
    // An empty line would vanish at the top of a page, so there it has the mark.
    const scope = { ...withType(outer, style), leading: outer.leading };
    const { items, height } = fuse(stack(vboxesOf(scope, (own) => addText(own, scope, text))));
    add(flow, outer, { items: asDecoration(items), x: 0, height, gridAt: gridOf(outer) }).inkedAtEdge = true;
  } else addStyled(flow, tagged(outer, 'P'), style, (scope) => addText(flow, scope, text));
  hold(flow);
}

const gridOf = (scope: FlowScope) => (onGrid(scope) ? 0 : undefined);

/** In the middle of as many whole lines as it needs. */
function addOnLines(flow: Flow, scope: FlowScope, item: Decoration): void {
  const height = snap(item.height, scope.leading);
  const items = lowered(item, (height - item.height) / 2);
  add(flow, scope, { items, x: aligned(scope, scope.align, item.width), height, gridAt: gridOf(scope) });
}

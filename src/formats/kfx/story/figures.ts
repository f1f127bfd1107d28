import type { Caption, Equation, Figure } from '../../../book/nodes.js';
import { WRAP_WIDTH, wrapSide } from '../../../book/placements.js';
import type { Element, Style } from './elements.js';
import { displayed, formulaElement, imageElement } from './images.js';
import { paragraph, phrase, words } from './inlines.js';
import { aligned, type StoryScope } from './scope.js';
import { lettersOf, styledBlocks, styledText, styleFor } from './theme.js';

const CAPTION: Style = { role: 'caption', marginTop: 0.5, marginBottom: 0.5 };

export function captionElements(caption: Caption | undefined, own: Style, scope: StoryScope): Element[] {
  if (!caption) return [];
  const { label, inlines } = caption;
  const style = styleFor(scope, 'caption');
  const labelStyle = lettersOf(
    styleFor(scope, 'caption-label'),
    scope,
    (scope.text.size ?? 1) * (style.size?.value ?? 1),
  );
  const lead = label ? [phrase(labelStyle, words(inlines.length > 0 ? `${label}. ` : label))] : [];
  return styledText([...lead, ...inlines], style, scope, { ...CAPTION, ...own });
}

export function figureElements(figure: Figure, outer: StoryScope): Element[] {
  const { placement, image } = figure;
  const side = wrapSide(figure);
  const fills = side || (placement && !image.width && !image.height);
  const parts = (scope: StoryScope) => [
    displayed(
      imageElement(fills ? { ...image, width: { value: 100, unit: '%' }, height: undefined } : image, scope),
      scope,
    ),
    ...captionElements(figure.caption, { align: 'center' }, scope),
  ];
  return styledBlocks(styleFor(outer, figure.role ?? 'figure', figure), outer, parts, {
    role: 'figure',
    keepTogether: true,
    ...(side && floated(figure, side, outer)),
  });
}

function floated({ image: { width } }: Figure, side: 'start' | 'end', scope: StoryScope): Style {
  const isLeft = aligned(side, scope).align === 'left';
  const share = width?.unit === '%' ? Math.min(width.value, WRAP_WIDTH.most) : WRAP_WIDTH.usual;
  return {
    float: isLeft ? 'left' : 'right',
    width: { value: share, unit: '%' },
    [isLeft ? 'marginRight' : 'marginLeft']: 1,
    marginTop: undefined,
    marginBottom: undefined,
  };
}

export function equationElements(equation: Equation, outer: StoryScope): Element[] {
  const parts = (scope: StoryScope) => [
    displayed(formulaElement(equation, scope, false), scope),
    ...(equation.number ? paragraph([words(`(${equation.number})`)], aligned('end', scope), scope) : []),
  ];
  return styledBlocks(styleFor(outer, 'equation', equation), outer, parts, { keepTogether: true });
}

import type { Area, Wrap } from '../protocol.js';
import { counted, drawing, element } from './dom.js';
import { request } from './server.js';
import type { Host, Shown, View } from './view.js';

const LINES = { trim: 'Trim', fold: 'Folds', safe: 'Safe for text' };

/** The printed cover, flat, under the lines that a printer's template has. */
export function coverView({ stage }: Host): View {
  const sheet = element('div', { className: 'sheet' });
  const box = element('input', { type: 'checkbox', id: 'toggle-guides', checked: true });
  const legend = element(
    'figcaption',
    {},
    element('label', { title: 'Show the lines (G)' }, box, 'Lines'),
    ...Object.entries(LINES).map(([kind, name]) => element('span', { className: `key ${kind}` }, name)),
  );
  const figure = element('figure', { className: 'wrap', ariaLabel: 'The cover' }, sheet, legend);

  return {
    async show(): Promise<Shown> {
      const wrap = await request<Wrap>('wrap');
      const { svg, width, height, spine, pages, diagnostics } = wrap;
      sheet.innerHTML = svg;
      sheet.append(guidesOf(wrap));
      figure.style.setProperty('--shape', String(width / height));
      if (!figure.isConnected) stage.replaceChildren(figure);
      const size = `${inches(width)} × ${inches(height)} in`;
      const label = `${size} · spine ${inches(spine)} in · ${counted(pages, 'page')}`;
      return { position: 0, last: 0, atStart: true, atEnd: true, label, diagnostics };
    },
  };
}

function guidesOf({ width, height, trim, folds, safe }: Wrap): SVGElement {
  const outline = ({ x, y, width, height }: Area) => `M${x} ${y}h${width}v${height}h${-width}z`;
  const lines = {
    trim: outline(trim),
    fold: folds.map((x) => `M${x} 0v${height}`).join(''),
    safe: safe.map(outline).join(''),
  };
  return drawing(
    'svg',
    { class: 'guides', viewBox: `0 0 ${width} ${height}`, 'aria-hidden': 'true' },
    drawing('path', { class: 'cut', d: outline({ x: 0, y: 0, width, height }) + lines.trim }),
    drawing('path', { class: 'halo', d: Object.values(lines).join('') }),
    ...Object.entries(lines).map(([kind, d]) => drawing('path', { class: kind, d })),
  );
}

function inches(points: number): number {
  return Number((points / 72).toFixed(3));
}

import type { Area, DrawnPage, Goal, PagedFormat, Spread } from '../protocol.js';
import { counted, element } from './dom.js';
import { send } from './server.js';
import { type Host, type Move, openElsewhere, type Shown, type View } from './view.js';

/** Typeset pages, two at a time, or one when they are enlarged or the stage is taller than it is wide. */
export function spreadView(format: PagedFormat, { stage, follow, query }: Host): View {
  const sheet = element('div', { className: 'spread', onclick: followLink });
  /** By their SVG, so that a page which an edit left alone is not drawn again. */
  let drawn = new Map<string, HTMLElement>();
  let spread: Spread | undefined;

  const isSingle = () => document.body.classList.contains('zoom') || stage.offsetWidth < stage.offsetHeight;

  function followLink(event: MouseEvent): void {
    const href = (event.target as Element).closest('a')?.getAttribute('href');
    if (!href) return;
    event.preventDefault();
    if (href.startsWith('#')) follow(decodeURIComponent(href.slice(1)));
    else openElsewhere(href);
  }

  function goalOf(move: Move): Goal {
    if (!('turn' in move)) return move;
    const { focus = 0 } = spread ?? {};
    // The recto's place lies well inside the spread, so a small edit keeps it in view.
    return { page: isSingle() ? focus + move.turn : focus + (focus % 2) + 2 * move.turn };
  }

  function draw({ pages, focus, trim, grey }: Spread): void {
    const previous = drawn;
    drawn = new Map();
    const leaves = (isSingle() ? pages.filter(({ index }) => index === focus) : pages).map((page) => {
      const key = `${page.index} ${page.svg} ${page.outlines}`;
      const leaf = previous.get(key) ?? leafOf(page);
      drawn.set(key, leaf);
      markFound(leaf, page.found, trim);
      return leaf;
    });
    for (const leaf of previous.values()) if (!leaves.includes(leaf)) leaf.remove();
    sheet.append(...leaves.filter(({ parentNode }) => !parentNode));
    sheet.classList.toggle('single', isSingle());
    sheet.classList.toggle('grey', grey);
    sheet.style.setProperty('--shape', String(trim.width / trim.height));
    if (!sheet.isConnected) stage.replaceChildren(sheet);
  }

  return {
    async show(move): Promise<Shown> {
      const before = spread?.focus;
      spread = await send<Spread>(`pages/${format}?${new URLSearchParams({ find: query() })}`, goalOf(move));
      draw(spread);
      // An enlarged page is read on from its top, and back from its foot.
      if (!('place' in move)) stage.scrollTo(0, 'turn' in move && move.turn < 0 ? stage.scrollHeight : 0);
      else if (spread.focus !== before) sheet.querySelector('.found')?.scrollIntoView({ block: 'center' });
      const { focus, place, pageCount, contents, diagnostics } = spread;
      const visible = spread.pages.filter(({ index }) => !isSingle() || index === focus);
      const folios = visible.map(({ folio }) => folio).filter(Boolean);
      return {
        place,
        position: focus,
        last: pageCount - 1,
        atStart: focus === 0,
        atEnd: visible.at(-1)?.index === pageCount - 1,
        label: [folios.join('–'), counted(pageCount, 'page')].filter(Boolean).join(' · '),
        contents,
        current:
          contents.find(({ id }) => id === place.id) ??
          contents.findLast(({ position }) => position <= focus),
        diagnostics,
      };
    },
  };
}

function leafOf({ index, folio, svg, outlines, text }: DrawnPage): HTMLElement {
  const className = `page ${index % 2 === 0 ? 'recto' : 'verso'}`;
  const leaf = element('article', { className, ariaLabel: `Page ${folio}`, innerHTML: svg });
  for (const run of leaf.querySelectorAll<SVGPathElement>('[data-glyphs]')) {
    const { glyphs = '' } = run.dataset;
    run.setAttribute(
      'd',
      glyphs.replace(/#(\d+)/g, (_, number) => outlines[Number(number)] ?? ''),
    );
  }
  leaf.append(element('p', { className: 'spoken' }, text));
  return leaf;
}

function markFound(leaf: HTMLElement, areas: Area[], trim: Spread['trim']): void {
  for (const old of leaf.querySelectorAll('.found')) old.remove();
  for (const { x, y, width, height } of areas) {
    const mark = element('span', { className: 'found' });
    const [across, down] = [100 / trim.width, 100 / trim.height];
    mark.style.cssText = `left: ${x * across}%; top: ${y * down}%; width: ${width * across}%; height: ${height * down}%`;
    leaf.append(mark);
  }
}

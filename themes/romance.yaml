description: Baskerville with chapter numbers in a flowing script and a pen flourish, for romance.

font-size: 11
leading: 15.25pt
margins: { top: 66pt, bottom: 70pt, inner: 60pt, outer: 50pt }
measure: 31
faces: { body: baskervville, display: great-vibes }
embed-fonts: true
chapter-opener: { sink: 14%, first-words: drop-cap, number: word }
running-heads: { left: author, right: title }
scene-break: flourish
cover-design: wreath

web: { phone-size: 1.14, desktop-size: 1.28, measure: 32 }

colors:
  paper: { web: "#fffaf8", dark: "#1e181a" }
  tint: { web: "#f9efec", dark: "#2a2124" }
  accent: { pdf: "#96304d", ebook: "#c14e6b", web: "#96304d", dark: "#f0a6b9" }

# The script sets only words whose case is known: typed in capitals, it cannot be read.
styles:
  half-title: { face: heading, size: 1.5em, italic: true }
  title-page: { sink: 17% }
  book-title:
    face: heading
    size: 3.2em
    italic: true
    leading: 1.12
    ornament-above: { text: flourish, size: 2.1em, gap: 1.8 lines, color: accent }
    reflow: { size: 2.4em }
  book-subtitle:
    { size: 1.05em, italic: false, case: all-small-caps, tracking: 0.18em, space-above: 1.2 lines }
  book-author:
    {
      face: display,
      size: 2.5em,
      case: normal,
      tracking: 0,
      color: accent,
      space-above: 4 lines,
      rule-above: none,
      reflow: { size: 2.1em },
    }
  publisher: { case: all-small-caps, tracking: 0.18em }

  chapter-opener:
    { inset: 0, ornament-below: { text: flourish, size: 1.15em, gap: 0.9 lines }, space-below: 1.8 lines }
  chapter-label:
    {
      face: display,
      size: 2.9em,
      leading: 1.15,
      case: normal,
      tracking: 0,
      color: accent,
      space-below: 0.5 lines,
      reflow: { size: 2.4em },
    }
  chapter-title:
    { face: heading, size: 1.1em, case: upper, tracking: 0.17em, leading: 1.45, numerals: lining }
  chapter-number:
    {
      face: display,
      size: 3.1em,
      leading: 1.15,
      case: normal,
      tracking: 0,
      color: accent,
      reflow: { size: 2.5em },
    }
  matter-title: { size: 2em, italic: true, case: normal, tracking: 0, leading: 1.2 }
  chapter-subtitle: { size: 1.25em }
  part-opener: { border: { color: accent }, padding: 2em, fill-page: true, sink: 32% }
  part-label: { size: 3.8em, reflow: { size: 2.8em } }
  part-title: { size: 1.3em }
  part-number:
    {
      face: display,
      size: 3.8em,
      leading: 1.15,
      case: normal,
      tracking: 0,
      color: accent,
      reflow: { size: 2.8em },
    }
  drop-cap: { lines: 2, color: accent }
  first-words: { tracking: 0.06em }
  scene-break: { size: 0.8em }
  heading-2: { size: 1.2em, italic: true, case: normal, tracking: 0 }

  contents: { inset: 9%, leader: "·" }
  contents-entry: { italic: true, space-above: 0.3 lines }
  contents-part: { italic: false, case: all-small-caps, tracking: 0.16em, space-above: 1.2 lines }
  contents-number: { case: normal, tracking: 0 }
  contents-label: { italic: false }
  running-head: { size: 0.95em, italic: true, case: normal, tracking: 0.03em }
  folio: { size: 0.9em, place: bottom, align: center, brackets: "~" }

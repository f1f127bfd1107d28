description: A warm, sturdy face with italic titles, light numerals and a hand-drawn wave, for memoir and essays.

font-size: 10.75
leading: 15.25pt
margins: { top: 66pt, bottom: 68pt, inner: 60pt, outer: 52pt }
measure: 32
faces: { body: vollkorn, heading: jost, display: vollkorn, sans: jost }
embed-fonts: true
chapter-opener: { sink: 13%, first-words: drop-cap, number: numeral, label: false }
scene-break: wave
cover-design: hills

colors:
  accent: { pdf: "#9c4a21", ebook: "#b75c2e", web: "#9c4a21", dark: "#eeb08a" }
  pale: { pdf: "#9c4a21", print: "#666666", ebook: "#b75c2e", web: "#9c4a21", dark: "#eeb08a" }

# Vollkorn has no small capitals in italics, so whatever is in capitals is set in the sans.
styles:
  half-title: { size: 1.5em, italic: true }
  title-page: { sink: 22%, inset: 5% }
  book-title: { size: 3.2em, italic: true, leading: 1.12, reflow: { size: 2.4em } }
  book-subtitle:
    {
      size: 1em,
      italic: false,
      case: upper,
      tracking: 0.22em,
      space-above: 1.2 lines,
      reflow: { size: 0.85em },
    }
  book-author:
    size: 1.35em
    case: upper
    tracking: 0.2em
    space-above: 2.4 lines
    rule-above: none
    ornament-above: { text: wave, size: 2.2em, gap: 2.4 lines, color: pale }
    reflow: { size: 1.1em }
  publisher: { size: 0.8em, case: upper, tracking: 0.22em }

  chapter-label:
    size: 2.6em
    leading: 1.1
    case: normal
    tracking: 0.02em
    numerals: lining
    color: pale
    rule-below: { width: 9%, gap: 0.5 lines, color: pale }
    space-below: 1.1 lines
  chapter-title: { size: 1.95em, italic: true, leading: 1.18 }
  chapter-number:
    face: heading
    size: 3em
    italic: false
    case: normal
    tracking: 0.02em
    numerals: lining
    color: pale
    rule-below: { width: 9%, gap: 0.6 lines, color: pale }
  minor-title: { size: 1.5em }
  chapter-subtitle: { size: 0.86em, italic: false, case: upper, tracking: 0.22em, space-above: 0.8 lines }
  part-opener: { sink: 30%, ornament-below: { text: wave, size: 1.8em, gap: 1.4 lines, color: pale } }
  part-label: { size: 1.05em, case: upper, tracking: 0.3em, rule-below: none, space-below: 1 line }
  part-title: { size: 2.6em }
  part-number: { case: normal, tracking: 0 }
  drop-cap: { lines: 2, face: heading, color: pale }
  first-words: { tracking: 0.05em }
  scene-break: { size: 1.2em, leading: text }
  heading-2: { size: 0.92em, case: upper, tracking: 0.16em }
  dateline: { face: heading, size: 0.86em, leading: text, italic: false, case: upper, tracking: 0.14em }

  contents: { inset: 6%, leader: none }
  contents-entry: { size: 1.05em, italic: true, space-above: 0.35 lines }
  contents-part:
    { face: heading, size: 0.9em, italic: false, case: upper, tracking: 0.2em, space-above: 1.4 lines }
  contents-chapter: { case: normal, tracking: 0 }
  contents-number: { case: normal, tracking: 0 }
  contents-label: { face: heading, italic: false, case: normal, color: pale }
  contents-folio: { face: heading }
  running-head: { face: heading, size: 0.72em, case: upper, tracking: 0.22em }
  folio: { face: heading, size: 0.82em, place: bottom }
  opener-folio: { align: outer }

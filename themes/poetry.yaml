description: Modest titles at the head of the page, ragged lines and no running heads, for a collection of poems.

font-size: 10.5
leading: 15.5pt
margins: { top: 66pt, bottom: 74pt, inner: 66pt, outer: 54pt }
measure: 32
faces: { body: brygada-1918 }
embed-fonts: true
justify: false
hyphenate: false
chapter-opener: { align: start, sink: 3%, number: roman, label: false }
chapter-start: any
running-heads: none
scene-break: sprig
cover-design: stem

colors:
  paper: { web: "#fdfdf9", dark: "#171a17" }
  accent: { pdf: "#3c5e3f", ebook: "#4d8152", web: "#3c5e3f", dark: "#aacfa6" }

styles:
  half-title: { size: 1.15em, case: all-small-caps, tracking: 0.16em, sink: 3% }
  title-page: { sink: 3% }
  book-title: { size: 2.7em, leading: 1.15, color: accent }
  book-subtitle: { size: 1.3em, space-above: 0.6 lines }
  book-author:
    size: 1.6em
    case: normal
    tracking: 0
    space-above: 2.2 lines
    rule-above: none
    ornament-below: { text: sprig, size: 3.4em, gap: 7 lines, color: accent }
    reflow: { size: 1.3em, ornament-below: { text: sprig, size: 2.6em, gap: 3 lines, color: accent } }
  publisher: { case: all-small-caps, tracking: 0.16em }
  inscription: { sink: 12% }

  chapter-opener: { space-below: 1.2 lines }
  chapter-label: { size: 1em, tracking: 0.16em, space-below: 0.2 lines }
  chapter-title: { size: 1.35em, color: accent }
  chapter-number: { case: upper, tracking: 0.1em }
  minor-title: { size: 1.15em }
  chapter-subtitle: { size: 1em, space-above: 0.2 lines }
  part-opener: { sink: 24%, ornament-below: { text: sprig, size: 1.9em, gap: 1.5 lines, color: accent } }
  part-label: { size: 1.1em, space-below: 0.5 lines }
  part-title: { size: 2em, italic: true }
  part-number: { case: normal, tracking: 0 }
  scene-break: { align: start, inset-start: 2.6em }
  heading-2: { size: 1em, case: all-small-caps, tracking: 0.12em, space-above: 2 lines }
  epigraph: { size: 0.9em, inset-start: 2.6em }
  verse: { inset-start: 0, space-above: 1 line, space-below: 1 line }
  poem: { space-above: 0.5 lines, space-below: 0.5 lines }

  contents: { leader: none, folio-gap: 1em }
  contents-part: { italic: true, case: normal, tracking: 0, color: accent }
  contents-number: { case: normal, tracking: 0 }
  contents-folio: { color: accent }
  folio: { size: 0.9em, place: bottom }

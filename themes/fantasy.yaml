description: Inscribed capitals, swash titles and a compass star, for fantasy and myth.

font-size: 11.5
leading: 14.75pt
margins: { top: 68pt, bottom: 70pt, inner: 60pt, outer: 48pt }
measure: 31
faces: { body: alegreya, heading: cinzel, display: cinzel-decorative }
embed-fonts: true
chapter-opener: { sink: 11%, first-words: drop-cap, number: word }
scene-break: moons
cover-design: peaks

web: { phone-size: 1.18, desktop-size: 1.32, measure: 31 }

colors:
  paper: { web: "#fbf7ec", dark: "#14171d" }
  tint: { web: "#f2ecda", dark: "#1d222b" }
  accent: { pdf: "#1f4a5c", ebook: "#367d9a", web: "#1f4a5c", dark: "#d9b96c" }

styles:
  half-title: { face: heading, size: 1.35em, tracking: 0.08em }
  title-page: { sink: 15% }
  book-title:
    size: 2.9em
    bold: true
    leading: 1.2
    color: accent
    ornament-above: { text: moons, size: 1.9em, gap: 2 lines }
    reflow: { size: 2.1em }
  book-subtitle: { face: body, size: 1.35em, space-above: 1 line }
  book-author:
    size: 1.5em
    case: upper
    tracking: 0.14em
    space-above: 2.4 lines
    rule-above: none
    ornament-above: { text: compass, size: 2.3em, gap: 2.4 lines }
    reflow: { size: 1.2em }
  publisher: { case: normal, tracking: 0.12em }

  chapter-opener: { ornament-above: { text: compass, size: 1.7em, gap: 1.2 lines, color: accent } }
  chapter-label: { size: 0.92em, case: upper, tracking: 0.26em, numerals: lining, space-below: 0.6 lines }
  chapter-title:
    { face: heading, size: 1.8em, case: normal, tracking: 0.03em, leading: 1.22, numerals: lining }
  minor-title: { size: 1.35em }
  chapter-subtitle: { face: body }
  part-opener:
    border: { thickness: 1pt, double: true, color: accent }
    padding: 2em
    fill-page: true
    sink: 28%
    ornament-below: { text: moons, size: 1.2em, gap: 1.5 lines, color: accent }
  part-label: { size: 1.1em }
  part-title: { face: display, size: 2.1em, bold: true, reflow: { size: 1.7em } }
  drop-cap: { face: heading, color: accent }
  first-words: { tracking: 0.05em }
  scene-break: { size: 1.05em }
  heading: { face: body }
  heading-2: { face: heading, size: 1.05em, case: normal, tracking: 0.06em }
  callout-title: { face: body }

  contents: { inset: 4%, leader: "·" }
  contents-entry: { space-above: 0.2 lines }
  contents-part: { face: heading, bold: true, case: normal, color: accent, space-above: 1.2 lines }
  running-head: { face: heading, size: 0.76em, case: normal, tracking: 0.14em, rule-below: true }
  folio: { size: 0.88em, place: bottom, align: center, brackets: "·" }

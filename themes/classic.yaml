description: Garamond, roman numerals, drop capitals and a ruled title page, for historical fiction and reprints.

font-size: 12
leading: 14.75pt
margins: { top: 66pt, bottom: 72pt, inner: 60pt, outer: 50pt }
measure: 30
faces: { body: eb-garamond }
embed-fonts: true
chapter-opener: { sink: 12%, first-words: drop-cap, number: roman }
scene-break: lozenge
cover-design: cloth

web: { phone-size: 1.22, desktop-size: 1.38, measure: 30 }

colors:
  accent: { pdf: "#8a1c1c", ebook: "#c0534b", web: "#8a1c1c", dark: "#e8a394" }

styles:
  text: { indent: 1.15em }
  half-title: { size: 1.15em, case: upper, tracking: 0.16em }
  title-page: { border: { thickness: 1.5pt, double: true }, padding: 2.2em 1.8em, fill-page: true, sink: 20% }
  book-title:
    { size: 2.35em, case: upper, tracking: 0.1em, leading: 1.3, color: accent, reflow: { size: 1.7em } }
  book-subtitle: { size: 1.35em, space-above: 1 line }
  book-author:
    size: 1.3em
    case: upper
    tracking: 0.16em
    space-above: 2.2 lines
    rule-above: none
    ornament-above: { text: vine, size: 1.6em, gap: 2.2 lines }
    reflow: { size: 1.05em }
  publisher: { case: all-small-caps, tracking: 0.14em }

  chapter-opener:
    { ornament-below: { text: vine, size: 1.05em, gap: 1 line, color: accent }, space-below: 1.6 lines }
  chapter-label: { size: 1.05em, tracking: 0.2em, space-below: 0.8 lines, reflow: { color: ink } }
  chapter-title: { size: 1.3em, case: upper, tracking: 0.11em, leading: 1.35, numerals: lining }
  chapter-number: { size: 1.3em, tracking: 0.18em }
  minor-title: { size: 1.1em }
  part-opener:
    ornament-above: { text: swelled-rule, size: 1.4em, gap: 1.6 lines }
    ornament-below: { text: swelled-rule, size: 1.4em, gap: 1.3 lines }
  part-label: { size: 1.3em }
  part-title: { size: 1.7em, color: accent }
  drop-cap: { color: accent }
  first-words: { tracking: 0.06em }
  heading-2: { size: 1em, case: all-small-caps, tracking: 0.12em }

  contents-number: { tracking: 0.1em }
  contents-part: { case: all-small-caps, tracking: 0.16em, space-below: 0.2 lines }
  running-head: { size: 0.88em, tracking: 0.18em }
  folio: { size: 0.88em, place: bottom, align: center, brackets: "[ ]" }

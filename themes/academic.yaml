description: A close, sober page with ruled running heads and two levels of contents, for monographs and theses.

font-size: 10.75
leading: 13.75pt
margins: { top: 70pt, bottom: 58pt, inner: 58pt, outer: 48pt }
faces: { body: stix-two-text }
embed-fonts: true
chapter-opener: { align: start, sink: 7%, number: numeral }
scene-break: dots
contents-depth: 2
cover-design: bands

web: { phone-size: 1.1, desktop-size: 1.22, measure: 35 }

colors:
  ink: { web: "#1d2026", dark: "#dfe2e8" }
  paper: { web: "#ffffff", dark: "#16181c" }
  tint: { web: "#f3f5f7", dark: "#1f2329" }
  rule: { web: "#d5dae0", dark: "#363c45" }
  accent: { pdf: "#1c3a66", ebook: "#4a77b5", web: "#1c3a66", dark: "#9dbcee" }

styles:
  text: { indent: 1.2em }
  half-title: { size: 1.4em, sink: 7%, rule-above: { gap: 0.7 lines } }
  title-page: { sink: 7% }
  book-title:
    {
      size: 2.8em,
      leading: 1.12,
      color: accent,
      rule-above: { thickness: 3pt, double: true, gap: 1.4 lines, color: accent },
    }
  book-subtitle: { size: 1.55em, leading: 1.25, reflow: { size: 1.3em } }
  book-author:
    {
      size: 1.35em,
      case: all-small-caps,
      tracking: 0.12em,
      space-above: 3 lines,
      rule-above: { gap: 0.8 lines },
    }
  publisher: { case: all-small-caps, tracking: 0.12em }

  chapter-opener:
    {
      space-below: 4 lines,
      rule-above: { thickness: 2pt, double: true, gap: 0.8 lines, color: accent },
      reflow: { space-below: 2 lines },
    }
  chapter-label: { size: 1.1em, tracking: 0.14em, space-below: 1.2 lines }
  chapter-title: { size: 1.95em, leading: 1.15, color: accent }
  chapter-number: { case: normal, tracking: 0, numerals: lining }
  minor-title: { size: 1.5em }
  chapter-subtitle: { size: 1.25em, space-above: 0.4 lines }
  part-opener: { sink: 24%, rule-below: { gap: 1.2 lines, color: accent } }
  part-title: { size: 2.4em }
  part-number: { case: normal, tracking: 0 }
  heading-2: { size: 1.1em, bold: true, case: normal, tracking: 0, numerals: lining }
  heading-3: { bold: false, italic: true, numerals: lining }
  heading-4: { italic: false, case: all-small-caps, tracking: 0.08em }
  quotation: { size: 0.93em, inset-start: 2em, inset-end: 0 }
  caption: { size: 0.86em }

  contents: { leader: none }
  contents-part: { case: all-small-caps, tracking: 0.14em, color: accent, space-above: 1.4 lines }
  contents-chapter: { bold: true, case: normal, tracking: 0 }
  contents-entry: { space-above: 0.3 lines }
  contents-heading: { space-above: 0 }
  running-head: { size: 0.86em, italic: true, case: normal, tracking: 0, align: inner, rule-below: true }
  opener-folio: { align: center }

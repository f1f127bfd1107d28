description: Huge condensed numerals, heavy rules and black part pages, for thrillers and crime.

font-size: 10.5
leading: 14.5pt
margins: { top: 66pt, bottom: 58pt, inner: 60pt, outer: 48pt }
faces: { body: piazzolla, heading: oswald }
embed-fonts: true
headings: sans
chapter-opener: { align: start, sink: 12%, first-words: small-caps, number: numeral, label: false }
running-heads: { left: author, right: title }
scene-break: slashes
cover-design: slash

colors:
  ink: { web: "#161616", dark: "#e4e2de" }
  paper: { web: "#fbfbfa", dark: "#111111" }
  tint: { web: "#f0f0ee", dark: "#1d1d1d" }
  accent: { pdf: "#b3141c", ebook: "#e02c35", web: "#b3141c", dark: "#ff7a70" }
  black: { pdf: "#111111", print: "#000000" }
  white: "#ffffff"

styles:
  text: { numerals: lining }
  half-title: { size: 1.5em, case: upper, tracking: 0.08em, sink: 12% }
  title-page: { sink: 12% }
  book-title:
    size: 5.2em
    case: upper
    leading: 1.06
    rule-below: { thickness: 8pt, gap: 1.2 lines, color: accent }
    reflow: { size: 3.2em }
  book-subtitle: { face: body, size: 1.3em, italic: true, space-above: 1.2 lines }
  book-author:
    {
      size: 2.1em,
      case: upper,
      tracking: 0.14em,
      space-above: 3 lines,
      rule-above: none,
      reflow: { size: 1.6em },
    }
  publisher: { case: upper, tracking: 0.2em }

  chapter-opener:
    { rule-below: { width: 18%, thickness: 5pt, gap: 0.9 lines, color: accent }, space-below: 2 lines }
  chapter-label:
    { size: 5.6em, leading: 1.1, case: upper, color: ink, space-below: 0.2 lines, reflow: { size: 3.6em } }
  chapter-title: { size: 1.5em, bold: false, case: upper, tracking: 0.07em }
  chapter-number: { size: 6.6em, bold: true, leading: 1.1, tracking: 0, reflow: { size: 4em } }
  matter-title: { size: 2.4em, bold: true, tracking: 0.02em }
  chapter-subtitle: { size: 1.05em, case: upper, tracking: 0.2em, color: muted }
  # An ebook's page may be black already, and a Kindle shows no background.
  part-opener:
    sink: 36%
    rule-below: { width: 22%, thickness: 5pt, gap: 1.1 lines, color: accent }
    paged:
      background: black
      color: white
      padding: 2.6em
      fill-page: true
      rule-below: { width: 22%, thickness: 5pt, gap: 1.1 lines, color: white }
  part-label: { size: 1.5em, bold: false, tracking: 0.24em, space-below: 0.8 lines, paged: { color: white } }
  part-title: { size: 3.8em, bold: true, leading: 1.1, tracking: 0.01em, reflow: { size: 2.4em } }
  first-words: { case: all-small-caps, bold: true, tracking: 0.07em }
  scene-break: { align: opener }
  dateline: { face: heading, size: 0.9em, leading: text, italic: false, case: upper, tracking: 0.12em }
  heading: { italic: false }
  heading-2: { size: 1.15em, case: upper, tracking: 0.06em }
  heading-4: { face: body, italic: true }
  caption: { face: body }
  table-head: { face: body }

  contents: { leader: none }
  contents-entry: { face: heading, case: upper, tracking: 0.06em, space-above: 0.35 lines }
  contents-heading: { face: body, case: normal, tracking: 0, space-above: 0 }
  contents-part: { size: 1.2em, space-above: 1.3 lines }
  contents-label: { bold: true, color: accent }
  running-head: { size: 0.78em, case: upper, tracking: 0.24em }
  folio: { size: 0.86em }

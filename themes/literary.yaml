description: A spare, open page with numbers in words, flush-left openers and blank scene breaks, for literary fiction.

font-size: 10.5
leading: 15.25pt
margins: { top: 68pt, bottom: 66pt, inner: 62pt, outer: 56pt }
measure: 32
faces: { body: spectral, display: cormorant-garamond }
embed-fonts: true
chapter-opener: { align: start, sink: 20%, first-words: small-caps, number: word, label: false }
running-heads: { left: author, right: title }
scene-break: blank
cover-design: eclipse

colors:
  paper: { web: "#fdfcf9" }
  accent: { ebook: "#547b8b", web: "#3d5a66", dark: "#a3c4d1" }

styles:
  text: { indent: 1.4em }
  half-title: { size: 1.7em, italic: true, sink: 20% }
  title-page: { sink: 20% }
  book-title: { size: 3.9em, italic: true, leading: 1.02, reflow: { size: 2.9em } }
  book-subtitle: { size: 1.1em, italic: false, space-above: 1 line }
  book-author: { size: 1.25em, case: all-small-caps, tracking: 0.2em, space-above: 5 lines, rule-above: none }
  publisher: { case: all-small-caps, tracking: 0.2em }
  dedication: { sink: 20% }

  chapter-opener: { space-below: 3 lines }
  chapter-label: { size: 1em, tracking: 0.24em, space-below: 0.5 lines }
  chapter-title: { size: 2.4em, italic: true, leading: 1.08, case: normal, tracking: 0 }
  chapter-number: { size: 2.7em }
  matter-title: { size: 2.1em }
  minor-title: { size: 1.7em }
  chapter-subtitle: { size: 1em, italic: false, case: all-small-caps, tracking: 0.16em }
  part-opener: { sink: 34%, rule-above: { gap: 0.9 lines } }
  part-label: { size: 1.1em }
  part-title: { size: 3.1em }
  first-words: { case: all-small-caps, tracking: 0.08em }
  heading-2: { face: display, size: 1.4em, italic: true, case: normal, tracking: 0 }

  contents: { leader: none, folio-gap: 1.1em }
  contents-entry: { space-above: 0.25 lines }
  contents-part: { case: all-small-caps, tracking: 0.2em, space-above: 1.3 lines }
  contents-number: { case: normal, tracking: 0 }
  contents-folio: { italic: true }
  running-head: { size: 0.88em, italic: true, case: normal, tracking: 0.02em }
  folio: { size: 0.88em }

when:
  - headings: sans
    styles:
      chapter-title: { italic: false }

# What every theme starts from. Sizes are for a 6x9 in page.
description: The styles that all themes share.

font-size: 10.5
leading: 14.5pt
margins: { top: 64pt, bottom: 62pt, inner: 60pt, outer: 48pt }
measure: 34
headings: serif
paragraphs: indented
justify: true
hyphenate: true
chapter-opener: { align: center, sink: 14%, first-words: plain, number: as-typed, label: true }
chapter-start: right
running-heads: { left: title, right: chapter }
scene-break: "* * *"
notes: footnotes
messages: bubbles
contents-depth: 1
printed-contents: auto
cover-design: label

faces: { body: literata, sans: source-sans, code: source-code-pro }
embed-fonts: false

web: { phone-size: 1.09, desktop-size: 1.22, measure: 33 }

# A press cannot hold a tint of under 10%. An ebook's colours have a contrast of 4.5 against both white and black.
colors:
  ink: { pdf: "#000000", print: "#000000", web: "#26211c", dark: "#e3dccf" }
  paper: { pdf: "#ffffff", print: "#ffffff", web: "#fcfaf5", dark: "#1b1917" }
  muted: { pdf: "#555555", print: "#000000", web: "#6b6157", dark: "#a69d8f" }
  accent: { web: "#92351f", dark: "#e3a07f" }
  link: { pdf: "#1b4a86" }
  tint: { pdf: "#f4f4f2", print: "#e5e5e5", web: "#f4f0e6", dark: "#25221f" }
  bubble: { pdf: "#e9e9e7", print: "#e0e0e0", web: "#ebe5d8", dark: "#34302b" }
  rule: { pdf: "#c4c4c0", print: "#999999", web: "#ddd5c5", dark: "#403a34" }
  note: { pdf: "#2b5d8c", print: "#000000", web: "#1c55b0", dark: "#8db9f7" }
  tip: { pdf: "#2e6b45", print: "#000000", web: "#1d6b33", dark: "#8fd19e" }
  important: { pdf: "#5e4590", print: "#000000", web: "#7b34ad", dark: "#d0a5f5" }
  warning: { pdf: "#8a5a00", print: "#000000", web: "#7d5a00", dark: "#e2c06a" }
  caution: { pdf: "#a12f2f", print: "#000000", web: "#b3261e", dark: "#f59a93" }
  keyword: { pdf: "#1c3678", print: "#1c3678", ebook: "#a352cc", web: "#7b34ad", dark: "#d0a5f5" }
  string: { pdf: "#1d5e33", print: "#1d5e33", ebook: "#2a873d", web: "#1d6b33", dark: "#8fd19e" }
  comment: { pdf: "#5c6166", print: "#5c6166", ebook: "#757575", web: "#5c6166", dark: "#a0a4a8" }
  number: { pdf: "#8a3d0c", print: "#8a3d0c", ebook: "#c05717", web: "#a1450b", dark: "#f2ad74" }
  type: { pdf: "#0d5560", print: "#0d5560", ebook: "#178294", web: "#0a6876", dark: "#72cdd9" }
  function: { pdf: "#532c80", print: "#532c80", ebook: "#3672d9", web: "#1c55b0", dark: "#8db9f7" }
  variable: { pdf: "#6e2a3e", print: "#6e2a3e" }
  meta: { pdf: "#66501a", print: "#66501a", ebook: "#977017", web: "#7d5a00", dark: "#e2c06a" }
  deleted: { pdf: "#962424", print: "#962424", ebook: "#d83a3a", web: "#b3261e", dark: "#f59a93" }

styles:
  text: { indent: 1.3em }
  link: { color: link, reflow: { color: accent } }
  # Monospaced letters are wide, and look larger than text of the same size.
  inline-code: { size: 0.92em, reflow: { size: 0.88em } }

  half-title:
    { face: display, size: 1.4em, leading: 1.25, align: opener, sink: 18%, caseless: { italic: false } }
  title-page: { align: opener, sink: 18% }
  book-title:
    { face: display, size: 2.5em, leading: 1.2, reflow: { size: 2.3em }, caseless: { italic: false } }
  book-subtitle: { face: heading, size: 1.2em, space-above: 0.8 lines, caseless: { italic: false } }
  series: { face: heading, size: 0.95em, space-above: 0.8 lines }
  book-author:
    face: heading
    size: 1.25em
    space-above: 1.8 lines
    rule-above: { width: 12%, gap: 1.8 lines }
    reflow: { rule-above: { width: 12%, gap: 1.8 lines, color: accent } }
  publisher: { face: heading, size: 0.9em, space-above: 1 line, reflow: { space-above: 4 lines } }
  copyright: { size: 0.82em, align: opener, paragraphs: spaced, reflow: { size: 0.85em, sink: 14% } }
  inscription: { align: opener, paragraphs: spaced, sink: 22% }
  dedication: { italic: true, caseless: { italic: false } }
  also-by: { align: opener, hyphenate: false, paragraphs: spaced, sink: 18% }
  praise-page: { align: opener, hyphenate: false, paragraphs: spaced, sink: 8% }
  praise: { size: 0.95em, space-above: 1 line, space-below: 1 line, keep-together: true }
  praise-source: { size: 0.9em, reflow: { color: muted } }
  page-title: { face: heading, space-below: 1.3 lines, caseless: { bold: true, case: normal, tracking: 0 } }
  portrait: { inset: 30%, space-below: 1 line }

  chapter-opener: { align: opener, space-below: 2 lines }
  part-opener: { sink: 26% }
  chapter-label: { face: heading, size: 1.08em, reflow: { color: accent } }
  part-label: { size: 1.25em }
  chapter-title: { face: display, leading: 1.25, caseless: { italic: false } }
  chapter-number: { leading: auto }
  part-number: { leading: auto }
  chapter-subtitle:
    { face: heading, size: 1.15em, align: opener, space-above: 0.6 lines, caseless: { italic: false } }
  first-words: { case: small-caps, tracking: 0.03em }
  drop-cap: { lines: 3, reflow: { color: accent } }

  heading:
    face: heading
    leading: text
    align: start
    caseless: { bold: true, italic: false, case: normal, tracking: 0 }
  heading-2: { align: opener }
  subhead: { bold: true, align: start, space-above: 0.5 lines }
  dateline: { italic: true, align: start, space-above: 0.5 lines, space-below: 0.5 lines }
  scene-break: { align: center, space-above: 1 line, space-below: 1 line, reflow: { color: muted } }

  quotation: { size: 0.95em, leading: text, inset: indent, space-above: 0.5 lines, space-below: 0.5 lines }
  epigraph:
    size: 0.95em
    leading: text
    italic: true
    align: start
    space-above: 0.5 lines
    space-below: 1 line
    caseless: { italic: false }
  attribution: { italic: false, align: end, reflow: { space-above: 0.25 lines, color: muted } }
  # A turnover stands deeper than any usual indent, so that it is not taken for a line.
  verse: { inset-start: indent, hang: 2em, space-above: 0.5 lines, space-below: 0.5 lines }
  poem: { paged: { inset-start: 0 } }
  song: { italic: true, caseless: { italic: false } }
  short-lines: { inset-start: indent, hang: 2em, space-above: 0.5 lines, space-below: 0.5 lines }
  letter:
    size: 0.95em
    leading: text
    inset: 2em
    space-above: 0.75 lines
    space-below: 0.75 lines
    reflow: { inset: 1.5em }
  written-note: { size: 1em, italic: true, align: start, hyphenate: false, caseless: { italic: false } }
  address: { align: start, space-below: 0.5 lines }
  signature: { align: end, italic: true, inset-end: 1em, caseless: { italic: false } }
  messages: { hyphenate: false, space-above: 0.75 lines, space-below: 0.75 lines }
  message: { face: sans, size: 0.95em, leading: 1.25, inset-end: 24%, space-above: 0.22 lines }
  message-sent: { inset-start: 24%, inset-end: 0 }
  message-sender:
    { face: sans, size: 0.75em, leading: 1.1, color: muted, align: start, space-above: 0.5 lines }
  message-note:
    { face: sans, size: 0.8em, color: muted, align: center, space-above: 0.5 lines, space-below: 0.2 lines }
  speaker: { caseless: { bold: true, case: normal, tracking: 0 } }
  speech: { inset-start: indent }
  stage-direction: { italic: true, align: start, hyphenate: false, inset-start: 4em }
  entry: { align: start, hang: indent, reflow: { space-below: 0.3 lines } }
  .back-references: { size: 0.85em, color: muted }
  .statement-label: { bold: true, italic: false }
  .statement-name: { italic: false }
  .proof-label: { italic: true, caseless: { italic: false, bold: true } }
  .theorem: { italic: true, caseless: { italic: false } }
  .lemma: { italic: true, caseless: { italic: false } }
  .corollary: { italic: true, caseless: { italic: false } }
  .proposition: { italic: true, caseless: { italic: false } }
  .conjecture: { italic: true, caseless: { italic: false } }
  statement: { space-above: 0.5 lines, space-below: 0.5 lines }
  list: { space-above: 0.5 lines, space-below: 0.5 lines }
  term: { bold: true, align: start }
  definition: { inset-start: indent }

  figure:
    { space-above: 0.65 lines, space-below: 0.65 lines, reflow: { space-above: 1 line, space-below: 1 line } }
  caption: { size: 0.88em, align: opener, hyphenate: false, reflow: { color: muted } }
  caption-label: { reflow: { color: accent } }
  table:
    size: 0.9em
    leading: 1.32
    numerals: tabular
    align: opener
    space-above: 0.8125 lines
    space-below: 0.8125 lines
  table-head: { bold: true }
  equation: { align: center, space-above: 0.65 lines, space-below: 0.65 lines }
  callout:
    size: 0.95em
    padding: 0.1425em 1.1em
    space-above: 0.8125 lines
    space-below: 0.8125 lines
    reflow: { background: tint, padding: 0.7em 1em }
  callout-note: { bar: { thickness: 2pt, color: note } }
  callout-tip: { bar: { thickness: 2pt, color: tip } }
  callout-important: { bar: { thickness: 2pt, color: important } }
  callout-warning: { bar: { thickness: 2pt, color: warning } }
  callout-caution: { bar: { thickness: 2pt, color: caution } }
  callout-title: { face: heading, bold: true, align: start }
  code:
    face: code
    size: 0.82em
    leading: 1.38
    background: tint
    padding: 0.44em 0.55em
    space-above: 0.65 lines
    space-below: 0.65 lines
    reflow: { leading: 1.45, padding: 0.6em 0.8em }
  # What a notebook's cell printed stands bare, to be told from the code above it.
  .cell-output: { background: none, border: none, bar: none }
  # Keywords and comments differ in weight and slope too, so that a listing reads as well in grey.
  code-keyword: { color: keyword, bold: true }
  code-string: { color: string }
  code-comment: { color: comment, italic: true }
  code-number: { color: number }
  code-type: { color: type }
  code-function: { color: function }
  code-variable: { color: variable }
  code-meta: { color: meta }
  code-inserted: { color: string, bold: true }
  code-deleted: { color: deleted, italic: true }

  footnote: { size: 0.88em, paged: { size: 0.82em, leading: 1.32, paragraphs: indented } }
  endnote: { size: 0.9em }
  contents: { align: start, leader: "." }
  contents-entry: { space-above: 0.1 lines, caseless: { italic: false } }
  contents-heading: { space-above: 0, reflow: { size: 0.92em, color: muted } }
  contents-part: { space-above: 1 line, caseless: { bold: true, case: normal, tracking: 0 } }
  contents-chapter: { space-above: 0.7 lines, caseless: { bold: true, case: normal, tracking: 0 } }
  contents-number: { caseless: { case: normal, tracking: 0 } }
  index: { align: start, paged: { size: 0.88em, leading: 1.32 } }
  index-letter: { face: heading, bold: true, space-above: 1 line }
  running-head: { size: 0.86em, caseless: { italic: false } }
  folio: { size: 0.86em, place: top, align: outer }
  review-notice: { face: sans, size: 0.7em }
  .review-copy: { face: sans, size: 0.75em, space-above: 2 lines }

when:
  - messages: bubbles
    styles:
      messages: { paged: { inset: indent } }
      message: { background: bubble, padding: 0.4em 0.8em, corners: 0.95em }
      message-sent: { background: none, border: { thickness: 0.6pt, color: muted } }
      message-sender: { inset: 0.2em }

  - messages: plain
    styles:
      messages: { inset: indent }
      message: { inset-end: 0, space-above: 0.1 lines }
      message-sent: { inset-start: 24% }
      message-sender: { bold: true, case: upper, tracking: 0.06em }

  - headings: serif
    styles:
      book-subtitle: { italic: true }
      chapter-subtitle: { italic: true }
      book-author: { case: small-caps, tracking: 0.08em }
      publisher: { case: small-caps, tracking: 0.08em }
      page-title: { size: 1.08em, case: all-small-caps, tracking: 0.1em }
      praise-source: { case: small-caps, tracking: 0.04em }
      chapter-label: { case: all-small-caps, tracking: 0.12em, numerals: old-style, space-below: 0.7 lines }
      chapter-title: { size: 1.65em }
      chapter-number: { size: 1.485em, case: all-small-caps, tracking: 0.12em, numerals: old-style }
      minor-title: { size: 1.4225em }
      part-title: { size: 1.91em }
      part-number: { size: 1.719em, case: all-small-caps, tracking: 0.12em, numerals: old-style }
      heading-2:
        { size: 1.08em, case: small-caps, tracking: 0.03em, space-above: 1.5 lines, space-below: 0.5 lines }
      heading-3: { bold: true, space-above: 1 line, reflow: { space-below: 0.2 lines } }
      heading-4: { italic: true, space-above: 1 line, reflow: { space-below: 0.2 lines } }
      speaker: { case: all-small-caps, tracking: 0.06em }
      caption-label: { case: small-caps, tracking: 0.03em }
      contents-part: { case: small-caps, tracking: 0.05em }
      contents-chapter: { case: small-caps, tracking: 0.05em }
      contents-label: { case: all-small-caps, tracking: 0.05em }
      contents-number: { case: all-small-caps, tracking: 0.05em }
      running-head: { case: all-small-caps, tracking: 0.09em }

  - headings: sans
    styles:
      half-title: { bold: true }
      page-title: { size: 1.4em, bold: true }
      praise-source: { face: heading }
      book-title: { bold: true }
      chapter-label: { bold: true, color: muted, space-below: 0.35 lines, reflow: { color: accent } }
      chapter-title: { size: 2.15em, bold: true }
      minor-title: { size: 1.7475em }
      part-title: { size: 2.61em }
      heading: { bold: true }
      heading-2: { size: 1.3em, space-above: 1.4 lines, space-below: 0.45 lines }
      heading-3: { size: 1.1em, space-above: 1.1 lines, space-below: 0.3 lines }
      heading-4: { italic: true, space-above: 0.9 lines, space-below: 0.2 lines }
      speaker: { bold: true }
      caption: { face: heading }
      caption-label: { bold: true }
      table-head: { face: heading }
      # A sans looks smaller than a serif of its size.
      contents-part: { face: heading, size: 1.08em, leading: text, bold: true }
      contents-chapter: { face: heading, size: 1.08em, leading: text, bold: true }
      contents-minor: { face: heading, size: 1.08em, leading: text }
      contents-label: { face: heading }
      contents-folio: { face: heading }
      running-head: { face: heading, color: muted }
      folio: { face: heading, bold: true }

  - align: center
    styles:
      inscription: { inset: 10% }
      praise: { inset: 6% }
      chapter-opener: { inset: 6% }
      epigraph: { inset: 13.2% }
      verse: { center-block: true }
      running-head: { align: center }
      opener-folio: { align: center }

  - align: start
    styles:
      epigraph: { inset-start: 22% }
      portrait: { inset-start: 0, inset-end: 60% }
      running-head: { align: outer }

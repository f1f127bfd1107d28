description: Sixteen-point type, ragged and unhyphenated, with no small type and no italics of its own.

font-size: 16
leading: 22pt
margins: { top: 76pt, bottom: 66pt, inner: 59pt, outer: 40pt }
measure: 28
keep-size: true
headings: sans
paragraphs: spaced
justify: false
hyphenate: false
chapter-opener: { align: start, sink: 6% }
cover-design: sunrise

ebook: { scale: 1.3 }
web: { phone-size: 1.4, desktop-size: 1.65, measure: 30 }

colors:
  ink: { web: "#000000", dark: "#ffffff" }
  paper: { web: "#fffefa", dark: "#000000" }
  muted: { pdf: "#000000", web: "#333333", dark: "#d6d6d6" }
  accent: { web: "#003f8f", dark: "#ffd866" }
  tint: { web: "#f3f1ea", dark: "#171717" }
  rule: { web: "#8c8c8c", dark: "#777777" }

styles:
  text: { numerals: lining }
  book-subtitle: { italic: false }
  chapter-subtitle: { italic: false }
  dedication: { italic: false }
  epigraph: { italic: false }
  # Monospaced letters look larger than they are, and a page has room for few of them.
  inline-code: { paged: { size: 0.92em } }
  code: { paged: { size: 0.82em } }
  callout: { paged: { padding: 0.15em 1.1em } }
  running-head: { size: 0.875em }
  folio: { size: 0.875em }

# Large type needs less contrast, and has less room for it.
when:
  - headings: sans
    styles:
      chapter-title: { size: 1.575em }
      minor-title: { size: 1.37375em }
      part-title: { size: 1.805em }
  - headings: serif
    styles:
      chapter-title: { size: 1.325em }
      chapter-number: { size: 1.1925em }
      minor-title: { size: 1.21125em }
      part-title: { size: 1.455em }
      part-number: { size: 1.3095em }

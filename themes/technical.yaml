description: For books with code, tables and figures, with spaced paragraphs and bold sans-serif headings.

font-size: 9.75
leading: 13.75pt
margins: { top: 64pt, bottom: 60pt, inner: 57pt, outer: 42pt }
measure: 41
headings: sans
paragraphs: spaced
chapter-opener: { align: start, sink: 8% }
contents-depth: 2
printed-contents: always
cover-design: tiles

web: { phone-size: 1.03, desktop-size: 1.1, measure: 40 }

colors:
  ink: { web: "#1c2127", dark: "#dce1e8" }
  paper: { web: "#ffffff", dark: "#15181d" }
  muted: { web: "#59636f", dark: "#9aa5b3" }
  accent: { web: "#17599f", dark: "#85b8f2" }
  tint: { web: "#f4f6f8", dark: "#1e232a" }
  rule: { web: "#d8dee5", dark: "#343c47" }

styles:
  # Figures that stand level are easier to tell apart.
  text: { numerals: lining }

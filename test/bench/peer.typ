// A pandoc template.
#set document(title: [$title$])
#set page(width: 6in, height: 9in, margin: (top: 64pt, bottom: 62pt, inside: $if(inner)$$inner$$else$60pt$endif$, outside: $if(outer)$$outer$$else$48pt$endif$))
#set text(font: "$if(face)$$face$$else$Literata$endif$", size: $if(size)$$size$$else$10.5$endif$pt, lang: "en", top-edge: 0.75em, bottom-edge: -0.25em)
#set par(justify: true, leading: 4pt, spacing: 4pt, first-line-indent: 1.3em)
#show raw: set text(font: "Source Code Pro")
#show heading.where(level: 1): it => { pagebreak(weak: true); v(14%); align(center, it); v(2em) }
#let horizontalrule = align(center)[\* \* \*]

#align(center + horizon)[#text(24pt)[$title$] \ $for(author)$$author$$endfor$]
#set page(numbering: "1", header: align(center, smallcaps[$title$]))
#outline(depth: 1)

$body$

// A manuscript that holds every kind of block and inline, and the awkward ways of nesting them.
import { diagram, svgOf } from '../support/pictures.js';

const FENCE = '```';

const TEXT = String.raw`---
title: Every Node
subtitle: A Specimen
author: [A. N. Author, The Codexis Project]
publisher: The Codexis Project
rights: © 2026 The Codexis Project
isbn: 978-0-00-000000-2
date: 2026-03-20
description: One of everything.
number-sections: true
---

# Dedication

For the compositor.

# Preface

It comes first.

# Part One {.part}

# Inlines[^title] and $x^2$

::: epigraph
Small things first.

--- A saying
:::

Text with *emphasis*, **weight**, ~~a deletion~~, <u>a line</u>, x^2^, H~2~O, [small capitals]{.smallcaps},
==a mark==, <kbd>Ctrl</kbd>, ${'`'}code <b>${'`'}, [ein Wort]{lang=de}, [שלום]{lang=he dir=rtl} and a\
break. A [link](https://example.org/a?b=1&c=2 "Title"), a [way inside](#blocks), an <a id="spot"></a>anchor,
![a dot](dot.png){height=1em}, $\frac{a}{b}$, a note,[^long] the same note,[^long] another,^[Inline.] and a
[bowline]{.index}. See @fig-dot, @tbl-spans, @lst-code and @eq-sum, on [that page](#blocks){.page}.

[^title]: On a heading.

[^long]: - A note that starts with a list.

    And goes on.

***

After the scene, the [bowline]{.index} again.

# Blocks

## Lists

- Tight
  - Nested
- [x] Done
- [ ] Not done

3. Loose

4. With a paragraph

   > And a quotation

<ol type="i"><li>Roman</li></ol>

Term
: Its description.

### Verse

| The tide comes in,
|   the tide goes out.
|
| And that is all.

#### Callouts

> [!TIP]
> A tip.

> [!WARNING]
> A warning with ${'`'}code${'`'}.

::: {#box .own lang=fr}
Une division.
:::

<p align="center">Centred</p>

\newpage

## Displays

${FENCE}{#lst-code .js caption="A listing"}
function ebb(n) {
	return n < 1 ? "low" : ebb(n - 1); // a tab
}
${FENCE}

    A plain block whose line is far too long for any phone or page to hold without wrapping or scrolling TAILMARK

| Left | Centre | Right |
|:-----|:------:|------:|
| a | b[^cell] | 1 |

: Spans {#tbl-spans}

[^cell]: In a cell.

| Identifier | Description | Manufacturer | Temperature | Classification | Measurement | Observation | Conclusion |
|---|---|---|---|---|---|---|---|
| one | two | three | four | five | six | seven | LASTCELL |

<table>
<tr><th rowspan="2"><h3>Heading in a cell</h3></th><td colspan="2">Across</td></tr>
<tr><td>One</td><td><ul><li>Two</li></ul></td></tr>
</table>

![A dot](dot.png){#fig-dot width=40%}

![A drawing](drawing.svg)

![A WebP](other.webp)

$$\sum_{k=1}^{n} k = \frac{n(n+1)}{2}$$ {#eq-sum}

# Appendix {.appendix}

A [cleat]{.index}.
`;

export async function everyNode() {
  return {
    'book.md': TEXT,
    'dot.png': await diagram({ transparent: true }).png().toBuffer(),
    'other.webp': await diagram().negate().webp().toBuffer(),
    'drawing.svg': svgOf('<circle cx="100" cy="50" r="40" fill="none" stroke="black"/>'),
  };
}

// The books that `codexis init` starts. Their text explains the syntax that it is written in.

export type Starter = 'novel' | 'technical';

const SETTINGS: Record<Starter, string> = {
  novel: 'theme: novel\ntrim: 6x9\nhalf-title: true',
  technical: 'theme: technical\ntrim: 7x10\nnumber-sections: true',
};

/** A novel's rights are on its copyright page. */
const RIGHTS: Record<Starter, string> = {
  novel: '',
  technical: '# rights: © The year and your name. All rights reserved.\n',
};

const settingsFile = (starter: Starter, title: string) => `title: ${JSON.stringify(title)}
author: A. N. Author
lang: en
description: >
  A few sentences that make a reader want the book. They go on the back cover and into the ebook.

# Take away the # when you have these.
# subtitle: The Subtitle
${RIGHTS[starter]}# isbn: 978-0-00-000000-2
# cover-image: cover.jpg

${SETTINGS[starter]}

# A folder stands for all of its Markdown files, in the order of their names.
chapters:
  - chapters/
`;

const NOVEL = {
  'chapters/00-front-matter.md': `# Also by A. N. Author

- *Your First Book*
- *Your Second Book*

# Copyright

Copyright © A. N. Author. All rights reserved.

The people and events in this novel are invented.

# Dedication

For whoever reads it first.
`,
  'chapters/01-beginning.md': `# Chapter 1: The Beginning

Write your first chapter here, in place of these words. A line that starts with one number sign begins a chapter, and
a blank line begins a paragraph. Where you end the other lines makes no difference.

"Type plain quotes," she said, "and they'll be curled for you." Three hyphens make a dash---like that---and asterisks
make *italics*.

* * *

Three asterisks on a line of their own end a scene. A note is written like this,[^tide] and finds its own way to the
foot of the page.

[^tide]: Its label can be any word.
`,
  'chapters/02-middle.md': `# Chapter 2: The Middle

Each file in this folder is part of the book, in the order of their names. Add another when you need it.

::: letter
Dear Reader,

A letter stands between two lines of colons, like this one.

Yours ever,
The Author
:::

Text messages, verse and songs are marked in the same way.

::: messages
Sam: Who is speaking?
Me: Whoever is named before the colon.
:::

::: verse
Verse keeps its breaks,
    and its indents too.
:::

> Anything that is quoted at length has this sign before each of its lines.
`,
  'chapters/99-about-the-author.md': `# About the Author

A page with a usual title, such as this one or the dedication, is known for what it is, and is set to suit.
`,
};

const TECHNICAL = {
  'chapters/00-preface.md': `# Preface

Say here whom the book is for. A page with a usual title, such as this one, is known for what it is, and gets no number.
`,
  'chapters/01-first-steps.md': `# First Steps

Each file in this folder is part of the book, in the order of their names. A line that starts with one number sign
begins a chapter, and two begin a section.

## Code

Name the language of a [code block]{.index}, and it is highlighted.[^long]

[^long]: A line that is too long for the page wraps, with a mark.

\`\`\`js
const area = (radius) => Math.PI * radius ** 2;
\`\`\`

> [!TIP]
> Notes, tips and warnings are written as they are on GitHub.

## Mathematics

Write TeX between dollar signs, as in $r > 0$. With a label, an [equation]{.index} has a number, and @eq-area refers to it.

$$
A = \\pi r^2
$$ {#eq-area}
`,
  'chapters/02-figures-and-tables.md': `# Figures and Tables

An image that stands alone is a [figure]{.index}. Its path starts from this file, and @fig-circle refers to it.

![A circle and its radius](../images/circle.svg){#fig-circle}

A [table]{.index} takes its caption from the line below it, as @tbl-areas does. Its values come from
[the first chapter](01-first-steps.md#mathematics).

| Radius |  Area |
| -----: | ----: |
|      1 |  3.14 |
|      2 | 12.57 |

: The areas of two circles {#tbl-areas}
`,
  'images/circle.svg': `<svg xmlns="http://www.w3.org/2000/svg" width="160" height="160" viewBox="0 0 160 160">
  <circle cx="80" cy="80" r="76" fill="#e5e5e5" stroke="#333333" stroke-width="2"/>
  <path d="M80 80h76" stroke="#333333" stroke-width="2"/>
  <circle cx="80" cy="80" r="3" fill="#333333"/>
</svg>
`,
};

/** The text of each file, by its path. */
export function starterFiles(starter: Starter, title: string): Record<string, string> {
  return {
    'codexis.yaml': settingsFile(starter, title),
    ...{ novel: NOVEL, technical: TECHNICAL }[starter],
    '.gitignore': 'dist/\n',
  };
}

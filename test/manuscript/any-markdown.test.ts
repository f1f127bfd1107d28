import fc from 'fast-check';
import { expect, it } from 'vitest';
import { brokenInvariants, compose } from '../support/compose.js';

const FRAGMENTS = String.raw`
\n¦\n¦\n\n¦\n\n¦\n\n¦ ¦ ¦    ¦\t¦word¦Word ¦é¦語¦🌊¦"¦'¦--¦...¦*¦**¦_¦~¦~~¦^¦==¦%%¦\¦[¦]¦(¦)¦{¦}¦|¦:¦<¦>¦&#12;¦&#xFFFE;¦&amp;
\n# ¦\n## ¦\n#### ¦\n# Part One\n¦\n# Chapter 2¦\n# Dedication¦\n# Index\n¦\n# Appendix A\n¦\n---\n¦\n===\n¦\n> ¦\n> [!tip] ¦\n- ¦\n- [x] ¦\n1. ¦\na. ¦\nb. ¦\n: ¦\n| 
\n::: note\n¦\n::: dedication\n¦\n::: epigraph\n¦\n::: verse\n¦\n::: {#fig-a}\n¦\n::: {#a lang=fr}\n¦\n:::\n¦\n{% hint %}\n¦\n{% endhint %}\n¦\n~~~js\n¦\n~~~\n¦\n\newpage\n¦\n\appendix\n
\n|a|b|\n|-|-|\n¦\nTable: ¦\n+--+--+\n¦\n|a |b |\n¦\n--- ---\n¦[^a]¦[^b]¦\n[^a]: ¦\n[^b]: ¦^[¦](#a)¦](b.md)¦](https://a.example)¦](javascript:a)¦![¦](p.png)¦](https://a.example/p.png)¦![a](p.png)
{#a}¦{#fig-a}¦ {.part}¦ {.frontmatter}¦ {-}¦]{.index}¦]{#a}¦{.page}¦@fig-a¦[[b]]¦![[p.png]]¦$¦$$¦$a$¦\index{a!b}¦\pageref{a}¦https://a.example/¦[](#a)
\emph{¦\footnote{¦\label{a}¦\vfill ¦\n\begin{center}\n¦\n\end{center}\n¦\(¦\)¦\n\[\n¦\]¦\@ref(a)¦\n# (PART) ¦\n~~~{r}\n¦\nA> ¦\n{id: a}\n¦\n+--+\n¦\n|a    |\n¦](b c.md)¦[Part One]¦\nby Ann Vane\n¦<x-y caption=a>
<div>¦</div>¦<div id=a class=x>¦<b>¦</b>¦<a href="#a">¦<a name=a>¦</a>¦<br>¦<p id=b>¦<h1>¦</h1>¦<h2 id=a>¦<table>¦</table>¦<tr>¦<td colspan=2>¦<th rowspan=3>¦<thead>¦<caption id=a>
<ul id=a>¦</ul>¦<li id=a>¦<dl>¦</dl>¦<dt>¦<dd>¦<pre>¦</pre>¦<code>¦</code>¦<figure id=a>¦</figure>¦<figcaption>¦</figcaption>¦<img src=p.png id=a>¦<script>¦</script>¦<svg>¦</svg>¦<x-y>¦</x-y>¦<!--¦-->¦<blockquote>¦</blockquote>`
  .split(/[¦\n]/)
  .map((fragment) => fragment.replace(/\\n(?!ewpage)/g, '\n').replace('\\t', '\t'));

const markdown = fc
  .array(
    fc.oneof(
      { weight: 30, arbitrary: fc.constantFrom(...FRAGMENTS, '`', '\0', '\uD800') },
      fc.string({ unit: 'binary', maxLength: 3 }),
    ),
    { maxLength: 60, size: 'max' },
  )
  .map((fragments) => fragments.join(''));

const settings = fc.record({
  layout: fc.constantFrom('files', 'summary'),
  dialect: fc.constantFrom('markdown', 'mdbook', 'gitbook', 'quarto', 'leanpub'),
  lang: fc.constantFrom('en', 'fr'),
  numberSections: fc.boolean(),
});

const RUNS = { seed: 1, numRuns: 500 };

it('makes a sound Book of any Markdown', async () => {
  await fc.assert(
    fc.asyncProperty(markdown, markdown, settings, async (first, second, chosen) => {
      const book = await compose({ 'a.md': first, 'b.md': second }, chosen);
      expect(brokenInvariants(book)).toEqual([]);
    }),
    RUNS,
  );
}, 120_000);

it('keeps every word of any Markdown, or else warns', async () => {
  // Comments, addresses, titles and the settings of a fence or a tag are not text.
  const visible = FRAGMENTS.filter((fragment) => !/%%|<!--|<svg|~~~|:::|^[(<{]$|!\[/.test(fragment));
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...visible), { maxLength: 25, size: 'max' }),
      async (fragments) => {
        const book = await compose(fragments.map((fragment, index) => `${fragment} w${index}w `).join(''));
        const kept = JSON.stringify([book.sections, book.title]);
        const lost = fragments.map((_, index) => `w${index}w`).filter((word) => !kept.includes(word));
        const isExcused = book.diagnostics.some(({ code }) => code === 'left-out' || code === 'unused-note');
        expect(isExcused ? [] : lost).toEqual([]);
      },
    ),
    RUNS,
  );
}, 120_000);

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, COMMAND, ROOT, race, seconds } from './measure.js';
import { releasedCommand } from './released-command.js';

const COUNT = 5000;

/** What most of a textbook's formulas look like. `#` is a number that tells them apart. */
const SHORT = String.raw`x_{#}
n \geq #
f(x) = # y
\{0,1\}^{#}
O(n^{#} \log n)
\alpha_{#} \in \mathbb{R}
\Pr[X > #] \leq \epsilon
F : A^{#} \to B
\tfrac{1}{#} \sum_i a_i`.split('\n');

/** A book of these formulas, or of a word in the place of each. As in a real textbook, half of them are repeats. */
export function textbook(withFormulas) {
  // The release has no chemistry, nor some of the later formulas' commands.
  const displays = readFileSync(join(ROOT, 'test/math/formulas.txt'), 'utf8').split('\n').slice(104, 160);
  let text = '---\ntitle: Formulas\ntheme: technical\n---\n';
  for (let index = 0; index < COUNT; index++) {
    const variant = index % (COUNT / 2);
    if (index % 250 === 0) text += `\n\n# Chapter ${index / 250 + 1}\n\n`;
    if (index % 20 === 19) {
      const display = `${displays[Math.floor(variant / 20) % displays.length]} + ${variant}`;
      text += `and so\n\n${withFormulas ? `$$${display}$$` : 'A display.'}\n\n`;
    } else {
      const short = SHORT[variant % SHORT.length].replace('#', variant);
      text += `It follows from what has been shown that ${withFormulas ? `$${short}$` : 'something'} holds. `;
      if (index % 5 === 4) text += '\n\n';
    }
  }
  return text;
}

export default async function* (folder) {
  writeFileSync(join(folder, 'with.md'), textbook(true));
  writeFileSync(join(folder, 'without.md'), textbook(false));
  const builds = [COMMAND, await releasedCommand(folder)].flatMap((command) =>
    ['with.md', 'without.md'].map(
      (book) => () => build(folder, book, 'pdf', { command, flags: ['--strict'] }),
    ),
  );
  const [ours, oursWithout, released, releasedWithout] = await race(3, ...builds);
  const [added, addedBefore] = [ours - oursWithout, released - releasedWithout];
  yield {
    work: 'What 5,000 formulas add to a PDF, cold',
    measured: `${seconds(added)}; in the release ${seconds(addedBefore)}`,
    value: added / addedBefore,
    unit: '×',
    atMost: 0.2,
  };
}

import { liteAdaptor } from 'mathjax-full/js/adaptors/liteAdaptor.js';
import { STATE } from 'mathjax-full/js/core/MathItem.js';
import type { MmlNode } from 'mathjax-full/js/core/MmlTree/MmlNode.js';
import { HTMLDocument } from 'mathjax-full/js/handlers/html/HTMLDocument.js';
import { TeX } from 'mathjax-full/js/input/tex.js';
import 'mathjax-full/js/input/tex/ams/AmsConfiguration.js';
import 'mathjax-full/js/input/tex/boldsymbol/BoldsymbolConfiguration.js';
import 'mathjax-full/js/input/tex/braket/BraketConfiguration.js';
import 'mathjax-full/js/input/tex/cancel/CancelConfiguration.js';
import 'mathjax-full/js/input/tex/color/ColorConfiguration.js';
import 'mathjax-full/js/input/tex/gensymb/GensymbConfiguration.js';
import 'mathjax-full/js/input/tex/mathtools/MathtoolsConfiguration.js';
import 'mathjax-full/js/input/tex/newcommand/NewcommandConfiguration.js';
import 'mathjax-full/js/input/tex/textmacros/TextMacrosConfiguration.js';
import 'mathjax-full/js/input/tex/upgreek/UpgreekConfiguration.js';
import { writeMathml } from './write-mathml.js';

/** None of these can make a link, set a style or load anything. */
const PACKAGES =
  'base ams boldsymbol braket cancel color gensymb mathtools newcommand textmacros upgreek'.split(' ');

export type TexResult = { mathml: string } | { problem: string };

/** Reads the formulas of one book. A macro that one defines holds for the later ones, and for no other book. */
export function texReader(): (tex: string, display: boolean) => TexResult {
  const input = new TeX({
    packages: PACKAGES,
    formatError: (_jax: unknown, error: unknown) => {
      throw error;
    },
  });
  const document = new HTMLDocument('', liteAdaptor(), { InputJax: input });
  const convert = (tex: string, display: boolean) =>
    writeMathml(document.convert(tex, { display, end: STATE.CONVERT }) as MmlNode);
  return (tex, display) => {
    try {
      const mathml = convert(tex, display);
      // Outside a table nothing honours `\\`, and the lines would run together.
      const hasLines = display && mathml.includes('linebreak="newline"');
      return { mathml: hasLines ? convert(`\\begin{gathered}${tex}\n\\end{gathered}`, display) : mathml };
    } catch (error) {
      return { problem: error instanceof RangeError ? 'It nests too deeply' : (error as Error).message };
    }
  };
}

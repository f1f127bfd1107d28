import type { Env, MarkdownIt, Token } from 'markdown-it';

const TAB_STOP = 4;

/**
 * markdown-it finds a document's lines by looking at every character, before the engine has compiled that loop.
 * This fills the same tables with `indexOf`.
 */
export function findLinesQuickly({ block }: MarkdownIt): void {
  block.State = class extends block.State {
    constructor(src: string, md: MarkdownIt, env: Env, tokens: Token[]) {
      super('', md, env, tokens);
      const [bMarks, eMarks, tShift, sCount]: [number[], number[], number[], number[]] = [[], [], [], []];
      for (let start = 0; start < src.length; ) {
        let text = start;
        let columns = 0;
        for (; src[text] === ' ' || src[text] === '\t'; text++)
          columns += src[text] === ' ' ? 1 : TAB_STOP - (columns % TAB_STOP);
        if (text === src.length) break;
        const end = src.indexOf('\n', text);
        bMarks.push(start);
        eMarks.push(end < 0 ? src.length : end);
        tShift.push(text - start);
        sCount.push(columns);
        start = end < 0 ? src.length : end + 1;
      }
      // The rules count on one more line, an empty one, after the last.
      const lineMax = bMarks.push(src.length) - 1;
      eMarks.push(src.length);
      tShift.push(0);
      sCount.push(0);
      Object.assign(this, { src, bMarks, eMarks, tShift, sCount, bsCount: bMarks.map(() => 0), lineMax });
    }
  };
}

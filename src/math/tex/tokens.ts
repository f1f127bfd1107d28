import type MacroExpander from 'temml/src/MacroExpander.js';
import type { Token } from 'temml/src/Token.js';

/** Tokens as they were typed. */
export function spelling(tokens: readonly Token[]): string {
  return tokens.reduceRight((typed, { text, loc }) => {
    // The token of a command takes in the spaces after it.
    const spaced = /^\\[a-z@]/i.test(text) && (!loc || loc.end - loc.start > text.length);
    return typed + text + (spaced ? ' ' : '');
  }, '');
}

/** Takes the next token if it is this one. */
export function takeIf(gullet: MacroExpander, text: string): boolean {
  gullet.consumeSpaces();
  return gullet.future().text === text && Boolean(gullet.popToken());
}

/** The tokens between square brackets, if they come next. */
export function optionalTokens(gullet: MacroExpander): Token[] | undefined {
  return takeIf(gullet, '[') ? gullet.consumeArg([']']).tokens : undefined;
}

export function optionalText(gullet: MacroExpander): string | undefined {
  const tokens = optionalTokens(gullet);
  return tokens && spelling(tokens).trim();
}

/** The next argument, unexpanded. */
export function argumentText(gullet: MacroExpander): string {
  return spelling(gullet.consumeArg().tokens).trim();
}

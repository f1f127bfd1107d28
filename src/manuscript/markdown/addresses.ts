import type { StateInline } from 'markdown-it';
import { type InlineRule, matchHere, pushAround, pushLeaf } from './state.js';

const WEB_ADDRESS =
  /(?<![A-Za-z\d/.@<-])(?:https?:\/\/|www\.)[\p{L}\d][^\s<>"`“”«»\u3000-\u303F\uFF01-\uFF1F]*/uy;
const MAIL_DOMAIN = /@[a-z\d][a-z\d-]*(?:\.[a-z\d-]+)*\.[a-z]{2,}(?![\w-]|:\S|\.\w)/iy;
const MAILBOX = /(?<![\w.+/:-])[a-z\d][\w.+-]*$/i;
const LONGEST_MAILBOX = 64;

/** As on GitHub, the sentence keeps its punctuation, and a bracket that the address did not open. */
function withoutTail(address: string): string {
  const body = address.split(/\[\^|\\[a-z]+\{/, 1)[0] ?? address;
  const surplus = (closer: string, opener: string) => body.split(closer).length - body.split(opener).length;
  const unopened = new Map([
    [')', surplus(')', '(')],
    [']', surplus(']', '[')],
  ]);
  let end = body.length;
  for (; ; end--) {
    const last = body.charAt(end - 1);
    const spare = unopened.get(last) ?? 0;
    if (spare > 0) unopened.set(last, spare - 1);
    else if (!/[?!.,:;*_~'’…\\]/.test(last)) return body.slice(0, end);
  }
}

function pushAddress(state: StateInline, href: string, text: string): void {
  pushAround(state, 'a', { href }, () => pushLeaf(state, '#literal', text));
}

/** A bare `https://…` or `www.…`. */
export const webAddress: InlineRule = (state, silent) => {
  const match = silent || state.linkLevel > 0 ? null : matchHere(state, WEB_ADDRESS);
  if (!match) return false;
  const address = withoutTail(match[0]);
  const text = address.replaceAll('\\_', '_').replaceAll('&amp;', '&');
  pushAddress(state, text.startsWith('www.') ? `http://${text}` : text, text);
  state.pos += address.length;
  return true;
};

/** A bare `name@example.org`, noticed at its `@`. */
export const mailAddress: InlineRule = (state, silent) => {
  const domain = silent || state.linkLevel > 0 ? undefined : matchHere(state, MAIL_DOMAIN)?.[0];
  const mailbox =
    domain && MAILBOX.exec(state.src.slice(Math.max(0, state.pos - LONGEST_MAILBOX), state.pos))?.[0];
  if (!mailbox || !state.pending.endsWith(mailbox)) return false;
  state.pending = state.pending.slice(0, -mailbox.length);
  pushAddress(state, `mailto:${mailbox}${domain}`, mailbox + domain);
  state.pos += domain.length;
  return true;
};

import { wordSet } from '../tree/element.js';

const SAFE_SCHEMES = wordSet(
  'http https ftp ftps sftp mailto tel sms irc ircs news xmpp geo urn doi git ssh gemini',
);

type Address =
  | { kind: 'url'; url: string }
  | { kind: 'relative'; path: string; fragment: string }
  | { kind: 'unsafe'; scheme: string }
  | { kind: 'malformed' };

/** What a URI may not hold bare, outside its host. */
const NEEDS_ENCODING = /%(?![\da-f]{2})|[^\w%.~:/?@!$&'()*+,;=-]/giu;
const HOST = /^(?:(?!-)[\w-]+(?<!-)(?:\.|$))+$|^\[[\da-f:]+\]$/i;
const URL_PARTS = /^[a-z]+:(\/\/[^/?#]*)?([^#]*)(?:#(.*))?$/is;

export function readAddress(written: string): Address {
  // Browsers skip these, so `java\nscript:` is a script.
  const href = written.replace(/[\t\n\r]/g, '').trim();
  // Reading systems know no `doi:`, which MyST sends to the resolver.
  const absolute = href.replace(/^\/\//, 'https://').replace(/^doi:(?=10\.)/i, 'https://doi.org/');
  const scheme = /^([a-z][a-z\d+.-]+):/i.exec(absolute)?.[1]?.toLowerCase();
  if (!scheme || scheme.includes('.')) {
    const [, path = '', fragment = ''] = /^([^?#]*)[^#]*#?(.*)$/s.exec(href) ?? [];
    return { kind: 'relative', path, fragment };
  }
  if (!SAFE_SCHEMES.has(scheme)) return { kind: 'unsafe', scheme };
  if (!URL.canParse(absolute)) return { kind: 'malformed' };
  // Only the host is normalized: in print the address is spelt out, and should read as it was written.
  const [, authority = '', rest = '', fragment] = URL_PARTS.exec(absolute) ?? [];
  const { href: normal, hostname } = new URL(absolute);
  const isSound = hostname ? authority !== '' && HOST.test(hostname) : /[^/]/.test(rest);
  if (!isSound) return { kind: 'malformed' };
  const encoded = (part: string) => part.replace(NEEDS_ENCODING, encodeURIComponent);
  const origin = `${scheme}:${URL_PARTS.exec(normal)?.[1] ?? ''}`;
  return {
    kind: 'url',
    url: origin + encoded(rest) + (fragment === undefined ? '' : `#${encoded(fragment)}`),
  };
}

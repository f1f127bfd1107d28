import type { Metadata } from '../../book/book.js';
import { container, emptyElement, lines, textElement, XML_DECLARATION } from '../xml.js';

/** A whole content document. `type` is the `epub:type` of its body. */
export function xhtmlDocument(
  { lang, direction }: Metadata,
  title: string,
  body: string,
  type?: string,
): string {
  const root = {
    xmlns: 'http://www.w3.org/1999/xhtml',
    'xmlns:epub': 'http://www.idpf.org/2007/ops',
    lang,
    'xml:lang': lang,
    dir: direction,
  };
  return lines([
    XML_DECLARATION,
    '<!DOCTYPE html>',
    container('html', root, [
      container('head', {}, [
        textElement('title', {}, title),
        emptyElement('link', { rel: 'stylesheet', type: 'text/css', href: 'style.css' }),
      ]),
      container('body', { 'epub:type': type }, [body]),
    ]),
  ]);
}

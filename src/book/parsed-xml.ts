import { XmlElement, type XmlNode } from '@rgrove/parse-xml';

export function isXmlElement(node: XmlNode): node is XmlElement {
  return node instanceof XmlElement;
}

/** The elements directly inside a node, or only those of one name. */
export function childrenOf(node: XmlElement | null | undefined, name?: string): XmlElement[] {
  const elements = node?.children.filter(isXmlElement) ?? [];
  return name ? elements.filter((one) => one.name === name) : elements;
}

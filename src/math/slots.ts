// A formula is read once, wherever it stands, so its MathML has slots for the numbers that depend on the book.
import { escapeXml } from '../book/xml.js';

export const rowSlot = (index: number) => `\0n${index}\0`;
export const referenceSlot = (index: number) => `\0r${index}\0`;

/** Fills the slots of a formula's MathML, or of one of its tags. References are put in as they are. */
export function withNumbers(text: string, rows: string[], references: string[]): string {
  return text.replace(/\0([nr])(\d+)\0/g, (_, kind, index) =>
    kind === 'n' ? escapeXml(rows[Number(index)] ?? '') : (references[Number(index)] ?? ''),
  );
}

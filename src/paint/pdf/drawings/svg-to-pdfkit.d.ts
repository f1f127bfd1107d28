declare module 'svg-to-pdfkit' {
  interface Options {
    width: number;
    height: number;
    assumePt: boolean;
    fontCallback(family: string, bold: boolean, italic: boolean): Uint8Array;
    warningCallback(message: string): void;
  }
  export default function drawSvg(
    document: unknown,
    svg: string,
    x: number,
    y: number,
    options: Options,
  ): void;
}

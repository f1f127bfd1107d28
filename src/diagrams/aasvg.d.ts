declare module 'aasvg/text2svg.js' {
  export function diagramToSVG(
    text: string,
    options: { compatible: boolean; spaces: number; style: object },
  ): string;
}

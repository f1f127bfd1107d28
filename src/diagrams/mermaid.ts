import { locate, type Program, thisMachine } from '../converters/locate.js';
import type { Drawing, DrawingContext } from './drawing.js';
import { convert, MERMAID, POPPLER, pdfAsSvg } from './programs.js';

/** Puppeteer downloads a browser as it is installed. Where that was not allowed, the machine's own serves. */
const CHROMIUM: Program = {
  name: 'Chromium',
  command: 'chromium',
  variable: 'PUPPETEER_EXECUTABLE_PATH',
  folders: () => [],
  installHint: () => '',
};

/** A diagram may name pictures on the web, and a book sends no request unless it is allowed to. */
const OFFLINE = [
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];

/** Pixels for each CSS pixel, which gives about 300 to the inch. */
const SCALE = 3;
/** Its labels are 12 points high. */
const TEXT_SCALE = 10 / 12;

/**
 * Mermaid's own SVG needs a browser to be shown. So it prints to PDF, which Poppler turns into plain SVG, or
 * without Poppler it makes a PNG.
 */
export async function drawMermaid(text: string, context: DrawingContext): Promise<Drawing> {
  const path = locate(MERMAID);
  if (!path)
    return {
      problem: 'Mermaid diagrams need mmdc, which was not found.',
      hint: MERMAID.installHint(thisMachine()),
    };
  // Chromium refuses to start as root with its sandbox.
  const browser = {
    executablePath: locate(CHROMIUM),
    args: process.getuid?.() === 0 ? [...OFFLINE, '--no-sandbox'] : OFFLINE,
  };
  const inputs = { 'in.mmd': text, 'browser.json': JSON.stringify(browser) };
  const output = locate(POPPLER) ? 'out.pdf' : 'out.png';
  const size = output === 'out.pdf' ? ['--pdfFit'] : ['--scale', String(SCALE)];
  const args = [
    '--quiet',
    '--input',
    'in.mmd',
    '--output',
    output,
    '--puppeteerConfigFile',
    'browser.json',
    '--theme',
    'neutral',
    ...size,
  ];
  const drawing = await convert({ program: MERMAID, path, inputs, args, output }, context);
  if (!('bytes' in drawing)) return drawing;
  if (output === 'out.png') return { ...drawing, scale: TEXT_SCALE / SCALE };
  return { ...((await pdfAsSvg(drawing.bytes, context)) ?? drawing), scale: TEXT_SCALE };
}

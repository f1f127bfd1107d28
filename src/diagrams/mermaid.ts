import { setImmediate as nextTurn } from 'node:timers/promises';
import { locate, type Program, thisMachine } from '../converters/locate.js';
import type { Drawing, DrawingContext } from './drawing.js';
import {
  type Conversion,
  convert,
  MERMAID,
  POPPLER,
  pdfAsSvg,
  RUNS_AT_ONCE,
  runProgram,
} from './programs.js';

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

/** More would near the time limit of a run on a slow machine. */
const MOST_IN_A_RUN = 16;

/** What mmdc takes for the edge of a diagram in a Markdown file. */
const FENCE = /[`:]{3}(?:mermaid|[^\S\n]*$)/m;

interface Mmdc {
  path: string;
  format: 'pdf' | 'png';
}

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
  const mmdc: Mmdc = { path, format: locate(POPPLER) ? 'pdf' : 'png' };
  const alone = conversionOf(mmdc, 'in.mmd', text, [`out.${mmdc.format}`]);
  const drawing = await convert(
    alone,
    context,
    FENCE.test(text) ? undefined : () => withOthers(text, mmdc, context),
  );
  if (!('bytes' in drawing)) return drawing;
  if (mmdc.format === 'png') return { ...drawing, scale: TEXT_SCALE / SCALE };
  return { ...((await pdfAsSvg(drawing.bytes, context)) ?? drawing), scale: TEXT_SCALE };
}

function conversionOf({ path, format }: Mmdc, input: string, text: string, outputs: string[]): Conversion {
  // Chromium refuses to start as root with its sandbox.
  const browser = {
    executablePath: locate(CHROMIUM),
    args: process.getuid?.() === 0 ? [...OFFLINE, '--no-sandbox'] : OFFLINE,
  };
  const args = [
    '--quiet',
    ...['--input', input, '--output', `out.${format}`],
    ...['--puppeteerConfigFile', 'browser.json', '--theme', 'neutral'],
    ...(format === 'pdf' ? ['--pdfFit'] : ['--scale', String(SCALE)]),
  ];
  return {
    program: MERMAID,
    path,
    inputs: { [input]: text, 'browser.json': JSON.stringify(browser) },
    args,
    outputs,
  };
}

interface Batch {
  texts: string[];
  drawn: Promise<(Buffer | undefined)[]>;
}

/** Of each book, the diagrams that have been asked for since the event loop last turned. */
const gathering = new WeakMap<DrawingContext, Batch>();

/** Starting the browser takes longer than drawing does, so diagrams share runs. Nothing for one that must have its own. */
async function withOthers(text: string, mmdc: Mmdc, context: DrawingContext): Promise<Buffer | undefined> {
  let batch = gathering.get(context);
  if (!batch) {
    const texts: string[] = [];
    const drawn = nextTurn().then(() => {
      gathering.delete(context);
      return drawInRuns(texts, mmdc, context.signal);
    });
    batch = { texts, drawn };
    gathering.set(context, batch);
  }
  const index = batch.texts.push(text) - 1;
  return (await batch.drawn)[index];
}

async function drawInRuns(
  texts: string[],
  mmdc: Mmdc,
  signal?: AbortSignal,
): Promise<(Buffer | undefined)[]> {
  const rounds = Math.ceil(texts.length / (MOST_IN_A_RUN * RUNS_AT_ONCE));
  const size = Math.ceil(texts.length / (rounds * RUNS_AT_ONCE));
  const runs = Array.from({ length: Math.ceil(texts.length / size) }, (_, run) =>
    texts.slice(run * size, (run + 1) * size),
  );
  return (await Promise.all(runs.map((some) => drawTogether(some, mmdc, signal)))).flat();
}

/** One faulty diagram fails the run, and mmdc does not say which. So each is then left to a run of its own. */
async function drawTogether(
  texts: string[],
  mmdc: Mmdc,
  signal?: AbortSignal,
): Promise<(Buffer | undefined)[]> {
  const none = texts.map(() => undefined);
  if (texts.length === 1) return none;
  const markdown = texts.map((text) => `\`\`\`mermaid\n${text.trimEnd()}\n\`\`\`\n`).join('\n');
  const outputs = texts.map((_, index) => `out-${index + 1}.${mmdc.format}`);
  const made = await runProgram(conversionOf(mmdc, 'in.md', markdown, outputs), signal);
  return 'problem' in made ? none : made;
}

import { defaultSettings } from '../../config/resolve.js';
import { ask, UNKNOWN_VERSION } from '../../converters/ask.js';
import { findKfxPlugin } from '../../converters/kfx-plugin.js';
import { locate, type Program } from '../../converters/locate.js';
import { toolMissing } from '../../converters/missing.js';
import { Failure, type FormatError } from '../../diagnostics/failure.js';
import { MERMAID, POPPLER } from '../../diagrams/programs.js';
import type { Format, Tool } from '../../formats/format.js';
import { FORMATS } from '../../formats/registry.js';
import { release } from '../../installation.js';

interface Readiness {
  ready: boolean;
  /** As the result map would give it. */
  via?: string;
  /** The formats that it is made from. */
  needs?: string[];
  tool?: Tool & { plugin?: string };
  error?: FormatError;
}

/** Says which formats and pictures can be made on this machine. A missing tool is an answer, not a failure, so it returns 0. */
export async function doctor({ json }: { json?: boolean }): Promise<number> {
  const offered = FORMATS.filter(({ internal }) => !internal);
  const found = await Promise.all(
    offered.map(async (format) => [format.name, await examine(format)] as const),
  );
  const [mermaid, pdf] = await Promise.all([
    examineProgram(MERMAID, '--version'),
    examineProgram(POPPLER, '-v'),
  ]);
  const pictures = { graphviz: { ready: true }, mermaid, 'pdf-figures': pdf };
  const report = { version: 1, codexis: release.version, formats: Object.fromEntries(found), pictures };
  process.stdout.write(
    `${json ? JSON.stringify(report, null, 2) : asText({ ...report.formats, ...pictures })}\n`,
  );
  return 0;
}

async function examine(format: Format): Promise<Readiness> {
  try {
    const {
      via = 'builtin',
      tool,
      needs,
    } = await format.route({ settings: defaultSettings(), kfxVia: 'auto' });
    const route = {
      via,
      needs: needs.filter((need) => !FORMATS.find(({ name }) => name === need)?.internal),
    };
    if (!tool) return { ready: true, ...route };
    if (tool.version === UNKNOWN_VERSION) return { ready: false, ...route, tool, error: silence(tool) };
    const plugin = format.name === 'kfx' ? await findKfxPlugin() : undefined;
    return {
      ready: true,
      ...route,
      tool: plugin?.state === 'present' ? { ...tool, plugin: plugin.name } : tool,
    };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { ready: false, error: { code: error.code, message: error.message, hint: error.hint } };
  }
}

/** A program that makes pictures while a manuscript is read. */
async function examineProgram(program: Program, versionFlag: string): Promise<Readiness> {
  const path = locate(program);
  if (!path) {
    const { code, message, hint } = toolMissing(program);
    return { ready: false, error: { code, message, hint } };
  }
  const version = /^(?:\w+ version )?(\d+\.[\d.]+)$/m.exec(await ask({ path, args: [versionFlag] }))?.[1];
  const tool = { name: program.name, version: version ?? UNKNOWN_VERSION, path };
  return version ? { ready: true, tool } : { ready: false, tool, error: silence(tool) };
}

function silence({ name, path }: Tool): FormatError {
  return {
    code: 'tool-failed',
    message: `${name} at ${path} did not give its version, so it may be broken.`,
    hint: `Run it by hand to see what is wrong, or install ${name} again.`,
  };
}

function asText(formats: Record<string, Readiness>): string {
  const width = Math.max(...Object.keys(formats).map((name) => name.length));
  const rows = Object.entries(formats).map(([name, readiness]) =>
    [name.padEnd(width), readiness.ready ? 'ready    ' : 'not ready', detail(readiness)].join('  '),
  );
  const hints = new Set(Object.values(formats).flatMap(({ error }) => error?.hint ?? []));
  return [`Codexis ${release.version} on Node ${process.versions.node}`, rows.join('\n'), ...hints].join(
    '\n\n',
  );
}

function detail({ error, tool, needs = [] }: Readiness): string {
  if (error) return error.message;
  const maker = tool ? `${tool.name} ${tool.version} (${tool.path})` : 'built in';
  return [maker, tool?.plugin && `with ${tool.plugin}`, needs.length > 0 && `from ${needs.join(' and ')}`]
    .filter(Boolean)
    .join(', ');
}

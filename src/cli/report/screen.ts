const REDRAW_EVERY_MS = 80;
const ERASE_BELOW = '\x1b[J';
/** With wrapping off, each line takes one row however wide its characters are, so the rows can be counted. */
const WRAP = { off: '\x1b[?7l', on: '\x1b[?7h' };

/** Stderr, as lines that stay and, on a terminal, lines below them that are redrawn. */
export class Screen {
  readonly #timer: NodeJS.Timeout | undefined;
  #rows = 0;

  constructor(private live?: () => string[]) {
    if (live) this.#timer = setInterval(() => this.print([]), REDRAW_EVERY_MS).unref();
  }

  print(lines: readonly string[]): void {
    const room = Math.max(1, (process.stderr.rows || Number.POSITIVE_INFINITY) - 1);
    const live = this.live?.().slice(0, room) ?? [];
    const erase = this.#rows > 0 ? `\r\x1b[${this.#rows}A${ERASE_BELOW}` : '';
    const redrawn = live.length > 0 ? WRAP.off + joined(live) + WRAP.on : '';
    const text = erase + joined(lines) + redrawn;
    if (text) process.stderr.write(text);
    this.#rows = live.length;
  }

  close(): void {
    clearInterval(this.#timer);
    this.live = undefined;
    this.print([]);
  }
}

function joined(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}

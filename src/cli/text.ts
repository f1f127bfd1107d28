const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };

export type Style = keyof typeof STYLES;

/** Whether a person is watching stderr, on a terminal that can move its cursor. */
export function isTerminal(): boolean {
  return Boolean(process.stderr.isTTY) && process.env.TERM !== 'dumb';
}

/** For stderr. */
export function styled(style: Style, text: string): string {
  return isTerminal() && !process.env.NO_COLOR ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
}

/** An author's text or file name as one line, with nothing in it that a terminal or a CI runner would obey. */
export function harmless(text: string): string {
  return text.replace(/\s*[\n\r\t]\s*/g, ' ').replace(/\p{Cc}/gu, '\uFFFD');
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? noun : plural}`;
}

export function fileSize(bytes: number): string {
  const kilobytes = Math.ceil(bytes / 1024);
  return kilobytes < 1000 ? `${kilobytes} KB` : `${(bytes / 1024 / 1024).toFixed(1)} MB`;
}

export function duration(ms: number): string {
  if (ms < 1000) return `${ms} ms`;
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${(ms / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** A book as a report names it. */
export function bookLabel({ manuscript, edition }: { manuscript: string; edition?: string }): string {
  return edition === undefined ? manuscript : `${manuscript} (${edition})`;
}

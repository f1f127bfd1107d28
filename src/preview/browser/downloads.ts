import type { Download } from '../protocol.js';
import { counted, element } from './dom.js';
import { problemOf, problemRow } from './problems.js';
import { request } from './server.js';

/** A format that is not here goes by its own name. */
const DESCRIPTIONS: Record<string, [name: string, use: string]> = {
  all: ['All of this edition', 'Its files, in one zip'],
  pdf: ['PDF', 'For screens'],
  print: ['Paperback', 'The interior, for a printer'],
  cover: ['Cover', 'Back, spine and front'],
  epub: ['EPUB', 'For every ebook store'],
  html: ['HTML', 'One self-contained page'],
  mobi: ['MOBI', 'For early Kindles'],
  azw3: ['AZW3', 'For Kindles'],
  kfx: ['KFX', 'For recent Kindles'],
  docx: ['Word', 'For an editor'],
  submission: ['Submission', 'Standard manuscript format, for agents'],
};

/** Fills `panel` with a row for each format, and keeps them up to date. */
export function downloadsPanel(panel: HTMLElement) {
  const rows = new Map<string, (download: Download) => void>();
  const group = panel.appendChild(element('fieldset', {}));
  return {
    update(downloads: Record<string, Download>): void {
      for (const [format, download] of Object.entries(downloads)) {
        const update = rows.get(format) ?? addRow(group, format);
        rows.set(format, update);
        update(download);
      }
    },
    /** A server that has gone builds nothing, and has no files. */
    onConnection(open: boolean): void {
      group.disabled = !open;
      if (!open) for (const update of rows.values()) update({ state: 'idle' });
    },
  };
}

/** Its button stays while the rest changes, so that a click is not lost between two notices of progress. */
function addRow(panel: HTMLElement, format: string): (download: Download) => void {
  const [name, use] = DESCRIPTIONS[format] ?? [format, ''];
  const path = `downloads/${format}`;
  const status = element('span', { className: 'status' });
  const button = element('button', { type: 'button', className: 'outlined' });
  const outcome = element('div', { className: 'outcome' });
  const label = element('p', {}, element('strong', {}, name), status);
  panel.append(
    element('div', { className: 'download', role: 'group', ariaLabel: name }, label, button, outcome),
  );

  const cancel = () => fetch(path, { method: 'DELETE' });
  async function build(): Promise<void> {
    const download = await request<Download>(path, { method: 'POST' });
    if (download.state === 'built') element('a', { href: path, download: download.file }).click();
  }

  let last = '';
  return (download) => {
    if (JSON.stringify(download) === last) return;
    last = JSON.stringify(download);
    const building = download.state === 'building';
    button.textContent = building ? 'Cancel' : 'Download';
    // A server that has gone is announced on the page already.
    button.onclick = () => (building ? cancel() : build()).catch(() => {});
    status.textContent = statusOf(download) ?? use;
    outcome.replaceChildren(...outcomeOf(download));
  };
}

function statusOf(download: Download): string | undefined {
  if (download.state === 'building') return `${download.stage}…`;
  if (download.state !== 'built') return undefined;
  const { file, bytes, pages } = download;
  const size =
    bytes < 1000 * 1024 ? `${Math.ceil(bytes / 1024)} KB` : `${(bytes / 1024 / 1024).toFixed(1)} MB`;
  return [file, size, pages && counted(pages, 'page')].filter(Boolean).join(' · ');
}

function outcomeOf(download: Download): HTMLElement[] {
  switch (download.state) {
    case 'idle':
      return [];
    case 'building':
      // Without a value, the bar shows only that there is work.
      return [element('progress', download.fraction > 0 ? { value: download.fraction } : {})];
    case 'failed':
      return [element('ul', {}, problemRow(problemOf(download.error)))];
    case 'built': {
      const rows = (wanted: string) =>
        download.diagnostics.filter(({ severity }) => severity === wanted).map((found) => problemRow(found));
      const [errors, warnings] = [element('ul', {}, ...rows('error')), rows('warning')];
      if (warnings.length === 0) return [errors];
      const summary = element('summary', {}, counted(warnings.length, 'warning'));
      return [errors, element('details', {}, summary, element('ul', {}, ...warnings))];
    }
  }
}

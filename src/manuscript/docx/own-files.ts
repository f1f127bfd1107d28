import { unzipSync } from 'fflate';

/** How a file says that Codexis wrote it. Word and LibreOffice put their own names there when they save it. */
export const APPLICATION = '<Application>Codexis</Application>';

const ABOUT = 'docProps/app.xml';
const LONGEST_ABOUT = 10_000;

/** Whether a Word file is as Codexis wrote it, so that it holds nobody's work. */
export function isAsWritten(bytes: Buffer): boolean {
  try {
    const about = unzipSync(bytes, { filter: ({ name, size }) => name === ABOUT && size < LONGEST_ABOUT })[
      ABOUT
    ];
    return about !== undefined && Buffer.from(about).includes(APPLICATION);
  } catch {
    return bytes.length === 0;
  }
}

// Programs that we did not write, as readers of our outputs.
import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { unzipSync } from 'fflate';
import { EPUBCHECK_JAR } from './needs.js';

export async function pdfText(path, ...flags) {
  return (await execa('pdftotext', [...flags, path, '-'], { maxBuffer: 1e9 })).stdout;
}

/** The entries of a zip file, as a map from name to Buffer, in their stored order. */
export function unzip(path) {
  return new Map(
    Object.entries(unzipSync(readFileSync(path))).map(([name, bytes]) => [name, Buffer.from(bytes)]),
  );
}

/** EPUBCheck's errors and warnings, one a line. */
export async function epubcheck(path) {
  const args = ['-Xss4m', '-XX:TieredStopAtLevel=1', '-jar', EPUBCHECK_JAR, '--failonwarnings', path];
  const { all, failed } = await execa('java', args, { reject: false, all: true });
  const problems = all.split('\n').filter((line) => /^(FATAL|ERROR|WARNING)/.test(line));
  return failed && problems.length === 0 ? [all] : problems;
}

/** The rules of PDF/UA-1 that veraPDF finds broken. */
export async function verapdf(path) {
  const { all } = await execa('verapdf', ['--flavour', 'ua1', '--format', 'text', '--verbose', path], {
    reject: false,
    all: true,
  });
  return /^PASS/m.test(all) ? [] : all.split('\n');
}

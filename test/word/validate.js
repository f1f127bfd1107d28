// `node test/word/validate.js SCHEMAS FILE.docx...` validates Word files with xmllint. SCHEMAS is a folder of the
// Transitional schemas of ISO/IEC 29500, which no package registry has, so the suite cannot do this by itself.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';

const [schemas, ...files] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'codexis-ooxml-'));
const written = (name, content) => {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
};
const schema = (attributes, content) =>
  `<schema xmlns="http://www.w3.org/2001/XMLSchema" ${attributes}>${content}</schema>`;

// The schemas use xml:space, and do not say where it is defined.
const XML = 'http://www.w3.org/XML/1998/namespace';
const OFFICE = 'http://schemas.openxmlformats.org';
const imports = [
  [XML, written('xml.xsd', schema(`targetNamespace="${XML}"`, '<attribute name="space" type="string"/>'))],
  [`${OFFICE}/wordprocessingml/2006/main`, resolve(schemas, 'wml.xsd')],
  [`${OFFICE}/drawingml/2006/picture`, resolve(schemas, 'dml-picture.xsd')],
].map(([namespace, path]) => `<import namespace="${namespace}" schemaLocation="${pathToFileURL(path)}"/>`);

const parts = files.flatMap((file) =>
  Object.entries(unzipSync(readFileSync(file)))
    .filter(([name]) => /^word\/\w+\.xml$/.test(name))
    .map(([name, bytes]) => written(`${basename(file)}-${basename(name)}`, bytes)),
);
const { status } = spawnSync(
  'xmllint',
  ['--noout', '--schema', written('all.xsd', schema('', imports.join(''))), ...parts],
  { stdio: 'inherit' },
);
rmSync(folder, { recursive: true });
process.exitCode = status ?? 1;

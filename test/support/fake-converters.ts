// Stand-ins for KindleGen and for a Calibre with a KFX plugin, which cannot be had here, and for tools that go wrong.
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from './folder.js';

/** A folder of executable shell scripts, from a map of names to bodies. */
export function scripts(bodies) {
  const files = Object.entries(bodies).map(([name, body]) => [name, `#!/bin/sh\n${body}\n`]);
  const folder = folderWith(Object.fromEntries(files));
  for (const [name] of files) chmodSync(join(folder, name), 0o755);
  return folder;
}

/** The folder of a Calibre that runs `body` to convert `$1` to `$2`. */
export function fakeCalibre(body, { plugin = 'None' } = {}) {
  return scripts({
    'ebook-convert': `[ "$1" = --version ] && { echo 'ebook-convert (calibre 7.1.0)'; exit; }\n${body}`,
    'calibre-debug': `echo 'kfx plugin: ${plugin}'`,
  });
}

/** The folder of a KindleGen that runs `body`, with the file that it should write in `$out`. */
export function fakeKindlegen(body) {
  return scripts({
    kindlegen: [
      `[ $# = 0 ] && { echo ' Amazon kindlegen(Linux) V2.9 build 1028-0897292'; exit; }`,
      'for name; do :; done',
      'case $name in */*) echo "Error(kindlegen):E30005: no folder may be given"; exit 2; esac',
      'out=$(dirname "$1")/$name',
      body,
    ].join('\n'),
  });
}

/** The least that is a whole MOBI file: a header, one record of text and the closing record. */
export function tinyMobi(version = 6) {
  const header = Buffer.alloc(248);
  header.writeUInt16BE(1, 8);
  header.write('MOBI', 16);
  header.writeUInt32BE(version, 36);
  const records = [header, Buffer.from('<p>Text</p>'), Buffer.from('e98e0d0a', 'hex')];
  const table = Buffer.alloc(78 + 8 * records.length);
  table.write('BOOKMOBI', 60);
  table.writeUInt16BE(records.length, 76);
  let start = table.length;
  for (const [row, record] of records.entries()) {
    table.writeUInt32BE(start, 78 + 8 * row);
    start += record.length;
  }
  return Buffer.concat([table, ...records]);
}

export const fileOf = (bytes) => join(folderWith({ file: bytes }), 'file');

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { jsonSchema, themeJsonSchema } from '../../src/config/json-schema.js';
import { ROOT } from '../support/needs.js';

// With CODEXIS_RENEW_GOLDEN=1, this writes the files.
test.each([
  ['codexis.schema.json', jsonSchema()],
  ['theme.schema.json', themeJsonSchema()],
])('the docs publish %s', (name, schema) => {
  const path = join(ROOT, 'docs', name);
  if (process.env.CODEXIS_RENEW_GOLDEN) {
    writeFileSync(path, JSON.stringify(schema));
    execaSync('biome', ['format', '--write', '--vcs-enabled=false', path], { preferLocal: true });
  }
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual(schema);
});

test('an editor may read a size as a number', () => {
  expect(jsonSchema().properties['font-size'].type).toEqual(['string', 'number']);
});

import * as z from 'zod/mini';
import { schema } from './schema.js';
import { published } from './values.js';

/** What `docs/codexis.schema.json` must hold. */
export function jsonSchema(): object {
  const { $schema, properties, ...rest } = z.toJSONSchema(schema, {
    io: 'input',
    target: 'draft-7',
    metadata: published,
  });
  return {
    $schema,
    title: 'codexis.yaml',
    ...rest,
    properties: { ...properties, cover: properties?.['cover-image'] },
  };
}

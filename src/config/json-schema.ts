import * as z from 'zod/mini';
import { editionFormats, schema } from './schema.js';
import { themeSchema } from './theme/schema.js';
import { published } from './values.js';

const OPTIONS = { io: 'input', target: 'draft-7', metadata: published } as const;

/** What `docs/codexis.schema.json` must hold. */
export function jsonSchema(): object {
  const { $schema, properties, ...rest } = z.toJSONSchema(schema, OPTIONS);
  const keys = [...Object.keys(properties ?? {}).filter((key) => key !== 'editions'), 'cover'];
  const edition = {
    type: ['object', 'null'],
    properties: {
      ...z.toJSONSchema(editionFormats, OPTIONS).properties,
      ...Object.fromEntries(keys.map((key) => [key, { $ref: `#/properties/${key}` }])),
    },
    additionalProperties: false,
  };
  const editions = { ...(properties?.editions as object), additionalProperties: edition };
  return {
    $schema,
    title: 'codexis.yaml',
    ...rest,
    properties: { ...properties, editions, cover: properties?.['cover-image'] },
  };
}

/** What `docs/theme.schema.json` must hold. */
export function themeJsonSchema(): object {
  const { $schema, ...rest } = z.toJSONSchema(themeSchema, { ...OPTIONS, reused: 'ref' });
  return { $schema, title: 'A Codexis theme', ...rest };
}

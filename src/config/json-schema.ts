import * as z from 'zod/mini';
import { schema } from './schema.js';
import { themeSchema } from './theme/schema.js';
import { published } from './values.js';

const OPTIONS = { io: 'input', target: 'draft-7', metadata: published } as const;

/** What `docs/codexis.schema.json` must hold. */
export function jsonSchema(): object {
  const { $schema, properties, ...rest } = z.toJSONSchema(schema, OPTIONS);
  return {
    $schema,
    title: 'codexis.yaml',
    ...rest,
    properties: { ...properties, cover: properties?.['cover-image'] },
  };
}

/** What `docs/theme.schema.json` must hold. */
export function themeJsonSchema(): object {
  const { $schema, ...rest } = z.toJSONSchema(themeSchema, { ...OPTIONS, reused: 'ref' });
  return { $schema, title: 'A Codexis theme', ...rest };
}

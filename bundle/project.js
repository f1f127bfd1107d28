import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '..');

export const readJson = (path) => JSON.parse(readFileSync(join(ROOT, path), 'utf8'));

export const manifest = readJson('package.json');

import { CALIBRE, findCalibre } from '../../converters/calibre.js';
import { toolMissing } from '../../converters/missing.js';
import type { Format } from '../format.js';
import { KINDLE_VIA } from '../kindle-via.js';

const USE_BUILTIN = 'The built-in writer needs no other program: pass --kindle-via builtin.';

export const azw3: Format = {
  name: 'azw3',
  suffix: '.azw3',
  routeOptions: [KINDLE_VIA],
  async route({ kindleVia = 'auto' }) {
    const route = { needs: ['kindle-epub'], options: {} };
    const tool = kindleVia === 'builtin' ? undefined : await findCalibre();
    if (tool) return { ...route, cost: 3, tool, via: 'calibre' };
    // Someone who names a Calibre wants its files, and must hear that it is not there.
    const wantsCalibre = kindleVia === 'auto' ? process.env[CALIBRE.variable] : kindleVia === 'calibre';
    if (wantsCalibre) throw toolMissing(CALIBRE);
    return { ...route, cost: 0.2, via: 'builtin' };
  },
  async verify(file, { textLength }) {
    const flaw = (await import('../../converters/whole-file.js')).flawIn(file, 'azw3');
    if (flaw || textLength === undefined) return flaw;
    return (await import('./verify.js')).flawInAzw3(file, textLength);
  },
  load: async () => async (job) => {
    if (!job.tool) return (await import('./render.js')).renderAzw3(job);
    const { convertingRenderer } = await import('../../converters/renderer.js');
    return convertingRenderer('kindle-epub', 'azw3', USE_BUILTIN)(job);
  },
};

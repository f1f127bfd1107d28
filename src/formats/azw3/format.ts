import { CALIBRE, findCalibre } from '../../converters/calibre.js';
import { toolMissing } from '../../converters/missing.js';
import type { Format } from '../format.js';

export const azw3: Format = {
  name: 'azw3',
  suffix: '.azw3',
  async route() {
    const tool = await findCalibre();
    if (!tool) throw toolMissing(CALIBRE);
    return { needs: ['kindle-epub'], options: {}, cost: 3, tool, via: 'calibre' };
  },
  verify: async (file) => (await import('../../converters/whole-file.js')).flawIn(file, 'azw3'),
  load: async () => (await import('../../converters/renderer.js')).convertingRenderer('kindle-epub', 'azw3'),
};

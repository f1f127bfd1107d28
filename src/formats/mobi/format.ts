import { CALIBRE, findCalibre } from '../../converters/calibre.js';
import { findKindlegen, KINDLEGEN } from '../../converters/kindlegen.js';
import { toolMissing } from '../../converters/missing.js';
import type { Format } from '../format.js';

export const mobi: Format = {
  name: 'mobi',
  suffix: '.mobi',
  async route() {
    const tool = (await findCalibre()) ?? (await findKindlegen());
    if (!tool) throw toolMissing(CALIBRE, [KINDLEGEN]);
    return { needs: ['kindle-epub'], options: {}, cost: 8, tool, via: tool.name.toLowerCase() };
  },
  verify: async (file) => (await import('../../converters/whole-file.js')).flawIn(file, 'mobi'),
  load: async () => (await import('../../converters/renderer.js')).convertingRenderer('kindle-epub', 'mobi'),
};

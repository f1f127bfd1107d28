import type { Design } from '../../config/settings.js';
import { CALIBRE, findCalibre } from '../../converters/calibre.js';
import { findKfxPlugin, pluginFiles } from '../../converters/kfx-plugin.js';
import { toolMissing } from '../../converters/missing.js';
import { Failure } from '../../diagnostics/failure.js';
import { fontEnvironment } from '../../fonts/environment.js';
import type { Format, Route } from '../format.js';
import { KINDLE_VIA } from '../kindle-via.js';
import { KFX_VIA } from './options.js';

/** The plugin is among the options because another plugin, or another version of it, makes another file. */
type KfxOptions = { via: 'builtin'; design: Design } | { via: 'calibre'; plugin?: string };

const USE_BUILTIN = 'The built-in writer needs no other program: pass --kfx-via builtin.';

export const kfx: Format<KfxOptions> = {
  name: 'kfx',
  suffix: '.kfx',
  routeOptions: [KINDLE_VIA, KFX_VIA],
  async route({ settings: { design }, kindleVia, kfxVia = kindleVia }) {
    const chained = kfxVia === 'builtin' ? undefined : await routeThroughCalibre(kfxVia === 'calibre');
    return chained ?? { needs: [], options: { via: 'builtin', design }, cost: 0.4, via: 'builtin' };
  },
  // A typographic cover or a drawing's text may need one of this machine's fonts.
  environment: fontEnvironment,
  verify: async (file) => (await import('../../converters/whole-file.js')).flawIn(file, 'kfx'),
  load: async () => async (job) => {
    if (job.options.via === 'builtin')
      return (await import('./render.js')).renderKfx(job, job.options.design);
    const { convertingRenderer } = await import('../../converters/renderer.js');
    return convertingRenderer('mobi', 'kfx', USE_BUILTIN)(job);
  },
};

/** When the user insists, a Calibre that cannot say whether it has a plugin is given the benefit of the doubt. */
async function routeThroughCalibre(insisted: boolean): Promise<Route<KfxOptions> | undefined> {
  const plugin = await findKfxPlugin();
  if (plugin.state !== 'present' && !insisted) return undefined;
  const tool = await findCalibre();
  if (!tool) throw toolMissing(CALIBRE);
  if (plugin.state === 'absent') {
    const hint = `Add one in Calibre, under Preferences > Plugins. ${USE_BUILTIN}`;
    throw new Failure('tool-missing', 'Calibre has no KFX output plugin.', hint);
  }
  const options: KfxOptions = { via: 'calibre', ...(plugin.state === 'present' && { plugin: plugin.name }) };
  return {
    needs: ['mobi'],
    options,
    cost: 15,
    tool,
    toolSettings: pluginFiles(),
    fallsBack: !insisted,
    via: 'calibre',
  };
}

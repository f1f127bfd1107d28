import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { fontEnvironment } from '../../src/fonts/environment.js';
import { folderWith } from '../support/folder.js';

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['etc/fonts.conf', true],
  ['etc/conf.d/50-alias.conf', true],
  ['etc/conf.d/60-new.conf', true],
  ['config/fontconfig/fonts.conf', true],
  ['etc/more/Face.pfb', true],
  ['etc/more/.uuid', false],
  ['etc/unused.conf', false],
])("whether a change to %s changes the machine's fonts is %s", async (file, changes) => {
  const root = folderWith({
    'etc/fonts.conf': `<fontconfig>
      <include>fonts.conf</include><include>conf.d</include><!-- <include>unused.conf</include> -->
      <include ignore_missing="yes" prefix="xdg">fontconfig/fonts.conf</include>
      <dir prefix="relative">more</dir>
    </fontconfig>`,
    'etc/conf.d/50-alias.conf': '',
    'etc/more/Face.pfb': '',
    'config/fontconfig/fonts.conf': '',
  });
  for (const name of ['HOME', 'XDG_DATA_HOME', 'XDG_DATA_DIRS']) vi.stubEnv(name, root);
  vi.stubEnv('XDG_CONFIG_HOME', join(root, 'config'));
  vi.stubEnv('FONTCONFIG_PATH', join(root, 'etc'));
  vi.stubEnv('FONTCONFIG_FILE', '');
  const before = await fontEnvironment();
  writeFileSync(join(root, file), '<fontconfig/>');
  expect((await fontEnvironment()) !== before).toBe(changes);
});

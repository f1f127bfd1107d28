import { dirname, resolve } from 'node:path';
import { canonical } from '../../../config/keys.js';
import { diagnostic } from '../../../diagnostics/diagnostic.js';
import { wordSet } from '../../tree/element.js';
import type { BookFiles } from '../files.js';
import { LIMITS } from '../limits.js';
import { MkDocsMenu } from './mkdocs-menu.js';
import { menuOutline } from './navigation.js';
import { includedMacros } from './tool-macros.js';
import {
  asGroup,
  asList,
  asText,
  mappedLayer,
  readToolSettings,
  type ToolProject,
  type ToolYaml,
  valueAt,
} from './tool-project.js';

/** Plugins that change only the website, or whose work is done here too. */
const HARMLESS = wordSet(
  `search minify redirects social offline privacy optimize tags rss glightbox meta group typeset info blog mike
  git-revision-date git-revision-date-localized git-authors git-committers section-index include-markdown macros
  markdownextradata mermaid2 with-pdf print-site pdf-export htmlproofer autorefs literate-nav
  awesome-pages awesome-nav callouts`,
);

export async function mkDocs(text: string, path: string, files: BookFiles): Promise<ToolProject> {
  const config = await withInherited(readToolSettings(text, path, files, true), path, files);
  const { values, placeOf } = config;
  const folder = dirname(path);
  const source = resolve(folder, asText(values.docs_dir, 'docs'));
  const plugins = settingsByName(values.plugins);
  const extensions = settingsByName(values.markdown_extensions);
  const notRun = [...plugins.keys(), ...asList(values.hooks).map(String)].filter(
    (name) => !HARMLESS.has(name),
  );
  if (notRun.length > 0) {
    const message = `Plugins and hooks are not run, so what was written for them stays as it is: ${notRun.join(', ')}.`;
    files.report(
      diagnostic('preprocessor-not-run', message, placeOf([values.plugins ? 'plugins' : 'hooks'])),
    );
  }

  const pluginFile = (plugin: string, key: string, usual: string) =>
    plugins.has(plugin) ? asText(valueAt(plugins.get(plugin), key), usual) : undefined;
  const menus = new MkDocsMenu(files, {
    list: pluginFile('literate-nav', 'nav_file', 'SUMMARY.md'),
    yaml:
      pluginFile('awesome-nav', 'filename', '.nav.yml') ?? pluginFile('awesome-pages', 'filename', '.pages'),
  });

  async function outline() {
    const key = values.nav ? 'nav' : 'pages';
    const menu = values[key]
      ? await menus.listed(values[key], [key], { folder: source, depth: 0, placeOf })
      : await menus.ofFolder(source, placeOf(['docs_dir']), 0);
    // Where every section opens with a page of its own, the sections are chapters. Otherwise they are parts.
    const hasParts = menu.some((item) => !item.path);
    return menuOutline(menu.map((item) => ({ ...item, isPart: hasParts && item.children.length > 0 })));
  }

  const snippets = asGroup(extensions.get('pymdownx.snippets'));
  const hasMacros = plugins.has('macros') || plugins.has('markdownextradata');
  return {
    dialect: 'mkdocs',
    source,
    macros: await includedMacros(config.values, source, files),
    layer: mappedLayer(config, {
      title: ['site_name'],
      author: ['site_author'],
      description: ['site_description'],
      lang: ['theme', valueAt(values, 'theme', 'language') ? 'language' : 'locale'],
      rights: ['copyright'],
    }),
    options: {
      wordCallouts: extensions.has('callouts'),
      bracketMath: extensions.has('pymdownx.arithmatex') || extensions.has('mdx_math'),
    },
    includePath: asList(snippets.base_path ?? '.').map((base) =>
      resolve(folder, basePath(String(base), source)),
    ),
    appended: asList(snippets.auto_append)
      .map((name) => `\n\n--8<-- "${name}"`)
      .join(''),
    optionalIncludes: snippets.check_paths !== 'true',
    variables: hasMacros
      ? asGroup(withCanonicalKeys({ ...asGroup(values.extra), config: values }))
      : undefined,
    outline,
  };
}

/** `!relative $docs_dir` names a folder by the setting that gives it. */
function basePath(written: string, source: string): string {
  return written.replace('$config_dir', '.').replace('$docs_dir', () => source);
}

function withCanonicalKeys(value: unknown): unknown {
  if (typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(
    Object.entries(asGroup(value)).map(([key, one]) => [canonical(key), withCanonicalKeys(one)]),
  );
}

/** `INHERIT` names a file whose settings hold where this one states none. */
async function withInherited(own: ToolYaml, path: string, files: BookFiles): Promise<ToolYaml> {
  const parentPath = resolve(dirname(path), asText(own.values.INHERIT, path));
  if (parentPath === path) return own;
  const text = await files.quiet().optionalText(parentPath, LIMITS.settingsBytes);
  if (text === undefined) {
    const message = `The settings in ${files.name(parentPath)} are not used: it is missing, or outside the book's root.`;
    files.report(diagnostic('ignored-setting', message, own.placeOf(['INHERIT'])));
    return own;
  }
  const parent = readToolSettings(text, parentPath, files, true);
  return {
    values: { ...parent.values, ...own.values },
    placeOf: (key) => (String(key[0]) in own.values ? own : parent).placeOf(key),
  };
}

/** Plugins and extensions are listed by name, by name with their settings, or as the keys of a group. */
function settingsByName(value: unknown): Map<string, unknown> {
  return new Map(
    asList(value).flatMap((one) => (typeof one === 'string' ? [[one, {}]] : Object.entries(asGroup(one)))),
  );
}

import type { BookFiles } from '../files.js';
import type { ToolProject } from './tool-project.js';

/** Nothing, when the file turns out not to be that tool's. */
type Reader = (
  text: string,
  path: string,
  files: BookFiles,
) => Promise<ToolProject | undefined> | ToolProject | undefined;

interface Tool {
  /** The files by which its project is known. Naming one of these is the same as naming the project. */
  files: string[];
  /** Others that are only a sign of it. */
  signs?: string[];
  load(): Promise<Reader>;
}

/** The first file that exists and is its tool's decides. */
export const TOOLS: Tool[] = [
  { files: ['book.toml'], load: async () => (await import('./mdbook.js')).mdBook },
  { files: ['book.json', '.gitbook.yaml'], load: async () => (await import('./gitbook.js')).gitBook },
  { files: ['_quarto.yml', '_quarto.yaml'], load: async () => (await import('./quarto.js')).quarto },
  {
    files: ['_bookdown.yml'],
    signs: ['index.Rmd'],
    load: async () => (await import('./bookdown.js')).bookdown,
  },
  { files: ['Book.txt', 'manuscript/Book.txt'], load: async () => (await import('./leanpub.js')).leanpub },
  { files: ['myst.yml'], load: async () => (await import('./jupyter-book.js')).myst },
  { files: ['_toc.yml'], load: async () => (await import('./jupyter-book.js')).jupyterBook },
  { files: ['mkdocs.yml', 'mkdocs.yaml'], load: async () => (await import('./mkdocs.js')).mkDocs },
  {
    files: ['defaults.yaml', 'defaults.yml', 'pandoc.yaml', 'pandoc.yml'],
    load: async () => (await import('./pandoc.js')).pandocDefaults,
  },
];

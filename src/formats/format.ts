import type { Book, PageStart } from '../book/book.js';
import type { PageOrigin } from '../book/page-starts.js';
import type { Settings } from '../config/settings.js';
import type { Store } from '../config/stores.js';
import type { Report } from '../diagnostics/diagnostic.js';
import type { ImageResources, RenditionRequests } from '../images/rendition.js';
import type { ReadAhead } from '../typeset/cache/last-layouts.js';
import type { RouteChoices, RouteOption } from './choices.js';
import type { CoverRecipe, DocumentRecipe, PageRecipe } from './recipes.js';

/** A small descriptor. It imports nothing heavy: a fully cached build loads no renderer. */
export interface Format<Options = unknown> {
  name: string;
  /** What follows the book's name in the file name, such as `.print.pdf`. */
  suffix: string;
  /** Made only for or with other formats, and never asked for by name. */
  internal?: boolean;
  /** Whether an edition for `store` gets this file beside those of `formats`. */
  goesWith?(formats: readonly string[], store: Store): boolean;
  /** The formats that its route will need and whose text may differ from its own, so that the book is read for them too. */
  alsoReads?(settings: Settings): string[];
  /** `all` leaves it out, because it is not made for readers. */
  onlyByName?: boolean;
  /** A warm worker makes it in less time than a new one takes to start. */
  quick?: boolean;
  /** Counts towards `--pdf-jobs`. */
  pdf?: boolean;
  /** The user's choices that `route` looks at. */
  routeOptions?: readonly RouteOption[];
  /** Decides how it will be made here. Rejects with a `tool-missing` Failure when it cannot be. */
  route(request: RouteRequest): Promise<Route<Options>>;
  load(): Promise<Renderer<Options>>;
  /** For the preview, if it shows this format: the renderer's own way to its pages, cover or XHTML documents. */
  loadPages?(): Promise<PageRecipe<Options>>;
  loadCover?(): Promise<CoverRecipe<Options>>;
  loadDocuments?(): Promise<DocumentRecipe<Options>>;
  /**
   * Reads the finished file back before it is cached or published. It gives what is wrong as words that follow "it",
   * such as `is cut short`, and nothing for a sound file. It must cost little beside the render.
   */
  verify?(file: Buffer, rendered: Rendered): Promise<string | undefined>;
  /** For a kind of file that people edit: whether the one that lies in the output's place holds nobody's work. */
  isReplaceable?(file: Buffer): Promise<boolean>;
  /**
   * The opaque renditions that its job is likely to ask for. Another job that decodes one of those pictures makes them
   * too. A wrong guess costs time, and changes no file.
   */
  likelyRequests?(book: Book, options: Options): Promise<RenditionRequests>;
  /** Loads what most of its jobs go on to need, in a worker that is waiting for its book. */
  preload?(earlier?: ReadAhead): Promise<void>;
  /** Sums up what on this machine a render may consult, such as its fonts. See `Rendered.usedEnvironment`. */
  environment?(): Promise<string>;
}

export interface RouteRequest extends RouteChoices {
  settings: Settings;
}

export interface Route<Options = unknown> {
  /** The formats whose files it is made from. */
  needs: string[];
  /** All that the renderer sees of the settings. With the Book, the needs and the tool, it is the whole cache key. */
  options: Options;
  /** Roughly the seconds that it takes for a million characters, to start the longest chain first. */
  cost: number;
  /** The outside program that does the work. Without one the job is CPU-bound, and runs in a worker. */
  tool?: Tool;
  /** What of the user's settings the tool needs in a container: files or folders, by their places in its home folder. */
  toolSettings?: Record<string, string>;
  /** If the tool fails, the format is made again by its built-in route, which must need no other format. */
  fallsBack?: boolean;
  /** For the result map. */
  via?: string;
}

export interface Tool {
  name: string;
  version: string;
  path: string;
}

export type Renderer<Options = unknown> = (job: RenderJob<Options>) => Promise<Rendered>;

export interface RenderJob<Options = unknown> extends ImageResources {
  book: Book;
  options: Options;
  tool?: Tool;
  /** The same for every build of this manuscript, edition and format. It only says where the last left its pieces. */
  lineage?: string;
  /** What each of the route's needs made. */
  inputs: Record<string, Rendered & { path: string }>;
  /** The file to write: absolute, inside `scratch`, and ending in the format's suffix. */
  output: string;
  /** An empty folder of this attempt's own, removed afterwards. */
  scratch: string;
  report: Report;
  /** `fraction` runs from 0 to 1. Cheap enough to call for every page. */
  progress(fraction: number, stage: string): void;
  /** A renderer that runs a tool ends it, and all its children, before rejecting. */
  signal: AbortSignal;
}

/** Plain data about the file, cached with it. */
export interface Rendered {
  pages?: number;
  pageStarts?: PageStart[];
  pageOrigins?: PageOrigin[];
  /** The bytes of text that were written, where `verify` can count them again. */
  textLength?: number;
  /** The standard that `verify` holds it to. */
  standard?: string;
  /** It consulted this machine, so a cached copy holds only while `Format.environment` gives the same. */
  usedEnvironment?: boolean;
  /** It depends on more of this machine than `Format.environment` sums up, so no cached copy holds. */
  uncacheable?: boolean;
}

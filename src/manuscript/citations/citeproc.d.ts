// What Codexis uses of citeproc. Its own way to add a citation looks again at all the earlier ones, and it sorts cites
// away from their prefixes, so the two functions below that are called in its place. That is why its version is pinned.
declare module 'citeproc' {
  type Item = Record<string, unknown>;

  export interface Engine {
    opt: { development_extensions: Record<string, boolean> };
    bibliography: { opt: Record<string, string | undefined> };
    registry: {
      ambigcites: Record<string, string[]>;
      registry: Record<string, { disambig: { names: number[]; givens: number[][] } }>;
    };
    citation: { srt: { compareCompositeKeys(a: [Item, object], b: [Item, object]): number } };
    citation_sort: { tokens: unknown[] };
    tmp: { citation_errors: unknown[] };
    retrieveItem(id: string): Item;
    getTerm(name: string): string;
    updateItems(ids: string[]): void;
    makeBibliography(only?: {
      select: { field: string; value: string }[];
    }): [{ entry_ids: string[][] }, string[]] | false;
  }

  export interface System {
    retrieveLocale(lang: string): object;
    retrieveItem(id: string): Item | undefined;
    stringCompare(a: string, b: string): number;
    variableWrapper(
      about: { itemData: { id: string }; context: string },
      before: string,
      text: string,
      after: string,
    ): string;
  }

  const CSL: {
    Engine: new (system: System, style: object, lang: string, forceLang: boolean) => Engine;
    debug(message: string): void;
    getSortKeys(this: Engine, item: Item, area: 'citation_sort'): unknown[];
    getCitationCluster(this: Engine, cites: [Item, object][]): string;
  };
  export default CSL;
}

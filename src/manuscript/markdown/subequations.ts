// LaTeX's `subequations`, whose equations share one number and are told apart by letters.

const WHOLE = /^\s*\\begin\{subequations\}(.*)\\end\{subequations\}\s*$/s;
const PIECE =
  /\s*(?:\\label\{([^{}]*)\}|%.*|(\\begin\{((?:equation|align|alignat|flalign|gather|multline|eqnarray)\*?)\}[\s\S]*?\\end\{\3\}))/gy;

interface Subequations {
  /** The label of them all. */
  id?: string;
  /** Each with the number of lines before it. */
  displays: { tex: string; offset: number }[];
  onlyDisplays: boolean;
}

/** Nothing unless the TeX is that environment. What is not a run of displays is taken for one. */
export function subequationsIn(tex: string): Subequations | undefined {
  const inside = WHOLE.exec(tex)?.[1];
  if (inside === undefined) return undefined;
  const pieces = [...inside.matchAll(PIECE)];
  const id = pieces.find(([, label]) => label)?.[1];
  const offsetAt = (index: number) => inside.slice(0, index).split('\n').length - 1;
  const displays = pieces.flatMap(({ 0: all, 2: display, index }) =>
    display ? { tex: display, offset: offsetAt(index + all.length - display.length) } : [],
  );
  const end = pieces.reduce((length, [all]) => length + all.length, 0);
  const rest = inside.slice(end).trim();
  if (rest) displays.push({ tex: rest, offset: offsetAt(inside.indexOf(rest, end)) });
  return { id, displays, onlyDisplays: !rest };
}

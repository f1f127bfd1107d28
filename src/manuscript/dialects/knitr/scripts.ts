// Many books set the options of their cells in an R script, such as `_common.R`, that each chapter sources.

/** `source("a.R")`, or `source(here::here("a.R"))`. */
const SOURCE = /^[ \t]*source\((?:(?:here::)?here\()?["']([^"'\n]+\.r)["'].*/gim;

export function scriptsSourcedBy(text: string): string[] {
  return Array.from(text.matchAll(SOURCE), ([, name = '']) => name);
}

/** The code with each of `scripts` in the place of the line that sources it. */
export function withScripts(code: string, scripts: Record<string, string> = {}): string {
  return code.replace(SOURCE, (line, name) => scripts[name] ?? line);
}

const SET_OPTIONS = /^(?:knitr::)?opts_chunk\$set\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)/gm;

/** The R expression that some code last gives to `echo`, for all the cells after it. */
export function echoSetBy(code: string): string | undefined {
  const calls = Array.from(
    code.replace(/(?:^|[ \t])#.*/gm, '').matchAll(SET_OPTIONS),
    ([, inside]) => inside,
  );
  return [...calls.join().matchAll(/\becho *= *(\w+)/g)].at(-1)?.[1];
}

// Many books set the options of their cells in an R script, such as `_common.R`, that each chapter sources.
import { rArguments, STRING } from './cell-options.js';

/** `source("a.R")`, or `source(here::here("a.R"))`. */
const SOURCE = /^[ \t]*source\((?:(?:here::)?here\()?["']([^"'\n]+\.r)["'].*/gim;

export function scriptsSourcedBy(text: string): string[] {
  return Array.from(text.matchAll(SOURCE), ([, name = '']) => name);
}

/** The code with each of `scripts` in the place of the line that sources it. */
export function withScripts(code: string, scripts: Record<string, string> = {}): string {
  return code.replace(SOURCE, (line, name) => scripts[name] ?? line);
}

const STRING_OR_COMMENT = new RegExp(`${STRING}|#[^\\n]*`, 'gs');
const SET_OPTIONS = /^(?:knitr::)?opts_chunk\$set\(/m;

/** The R expression that some code last gives to `echo`, for all the cells after it. */
export function echoSetBy(code: string): string | undefined {
  if (!SET_OPTIONS.test(code)) return undefined;
  const [, ...calls] = code.replace(STRING_OR_COMMENT, '').split(SET_OPTIONS);
  const values = calls.flatMap(rArguments).flatMap((argument) => /^echo *= *(\w+)/.exec(argument)?.[1] ?? []);
  return values.at(-1);
}

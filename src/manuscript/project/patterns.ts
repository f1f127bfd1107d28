/** Whether a path fits a pattern, both cut at their slashes. `**` stands for any number of folders. */
export function fitsSteps(names: string[], steps: string[]): boolean {
  // How many names the steps so far can account for.
  let reached = [0];
  for (const step of steps) {
    const [least = Number.POSITIVE_INFINITY] = reached;
    reached =
      step === '**'
        ? [...names.keys(), names.length].filter((count) => count >= least)
        : reached.filter((count) => fits(names[count], step)).map((count) => count + 1);
  }
  return reached.includes(names.length);
}

/** `*` stands for any characters. No regular expression is made of it, since one could take exponential time. */
function fits(name: string | undefined, pattern: string): boolean {
  const [start = '', ...middle] = pattern.split('*');
  const end = middle.pop();
  if (end === undefined || !name?.startsWith(start)) return name === pattern;
  let done = start.length;
  for (const piece of middle) {
    const found = name.indexOf(piece, done);
    if (found < 0) return false;
    done = found + piece.length;
  }
  return name.slice(done).endsWith(end);
}

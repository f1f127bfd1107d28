// TeX's British patterns were made from a dictionary's every permitted division, the poorest included, and slip in
// words that it lacked. These rules take out the points that a proofreader would mark.

/** Words that often end a compound, with their endings. */
const SECOND_WORD =
  /^(?:back|bird|board|boat|book|bone|coat|craft|east|field|fish|folk|foot|ground|hand|head|hold|hood|hole|horse|house|keeper|land|light|line|maker|man|mark|master|mate|men|piece|place|point|room|sail|ship|side|smith|stone|thing|time|ward|water|way|west|wife|wind|woman|women|wood|work|worthy|yard)(?:e?s|e?d|ers?|ern|erly)?$/;
const SHORTEST_FIRST_WORD = 4;
/** A division this near the joint of a compound hides its parts, as in "fig-urehead". */
const NEAR_JOINT = 4;

const VOWEL = /[aeiouyà-ÿ]/;
/** The patterns take the stem's last letter over with these, as in "repor-ted" and "smal-lest". */
const STEM_AND_ENDING = /^(?:[dt]ed(?:ly|ness)?|lest)$/;

/** The points of the British patterns that are sound. Where one is in doubt, the American patterns must have it too. */
export function soundBritishPoints(word: string, british: number[], american: readonly number[]): number[] {
  const joint = [...british, ...american].find(
    (at) => at >= SHORTEST_FIRST_WORD && SECOND_WORD.test(word.slice(at)),
  );
  const isSound = (at: number, index: number) => {
    if (joint !== undefined && Math.abs(at - joint) <= NEAR_JOINT) return false;
    if (american.includes(at)) return true;
    const [before, after] = [word.slice(british[index - 1] ?? 0, at), word.slice(at, british[index + 1])];
    return VOWEL.test(before) && VOWEL.test(after) && !STEM_AND_ENDING.test(word.slice(at));
  };
  const points = british.filter(isSound);
  return joint === undefined ? points : [...points, joint].sort((a, b) => a - b);
}

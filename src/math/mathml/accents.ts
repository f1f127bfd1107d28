/** The mark that each accent draws. Those after a `~` stretch to the width of what they mark. */
const ACCENTS = `acute=´ '=´ grave=\` \`=\` dot=˙ .=˙ ddot=¨ "=¨ dddot=\u20db ddddot=\u20dc tilde=˜ ~=˜ bar=¯ ==¯ breve=˘ u=˘
  check=ˇ v=ˇ hat=ˆ ^=ˆ vec=→ mathring=˚ r=˚ H=˝ c=¸ widehat=~ˆ widecheck=~ˇ widetilde=~˜ utilde=~˜
  overparen=~⏜ wideparen=~⏜ underparen=~⏝ overgroup=~⏠ undergroup=~⏡ overbrace=~⏞ underbrace=~⏟ overbracket=~⎴
  underbracket=~⎵ overrightarrow=~→ overleftarrow=~← overleftrightarrow=~↔ Overrightarrow=~⇒ overleftharpoon=~↼
  overrightharpoon=~⇀ underrightarrow=~→ underleftarrow=~← underleftrightarrow=~↔ xleftarrow=~← xrightarrow=~→
  xLeftarrow=~⇐ xRightarrow=~⇒ xleftrightarrow=~↔ xLeftrightarrow=~⇔ xhookleftarrow=~↩ xhookrightarrow=~↪ xmapsto=~↦
  xrightharpoondown=~⇁ xrightharpoonup=~⇀ xleftharpoondown=~↽ xleftharpoonup=~↼ xlongequal=~= xtwoheadrightarrow=~↠
  xtwoheadleftarrow=~↞ xtofrom=~⇄ xleftrightharpoons=~⇋ xrightleftharpoons=~⇌`;

const MARKS = new Map(
  Array.from(ACCENTS.matchAll(/(\S[a-zA-Z]*)=(~?)(\S)/g), ([, name, tilde, mark = '']) => [
    `\\${name}`,
    { mark, stretchy: String(tilde === '~') },
  ]),
);

/** What an accent or a labelled arrow draws. */
export function markOf(command: string): { mark: string; stretchy: string } {
  const found = MARKS.get(command);
  if (!found) throw new Error(`${command} is not defined`);
  return found;
}

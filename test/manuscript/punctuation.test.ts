import { expect, it } from 'vitest';
import { plainText } from '../../src/book/walk.js';
import { compose } from '../support/compose.js';

async function punctuated(markdown, settings) {
  const { blocks } = await compose(markdown, settings);
  const text = blocks.map(({ inlines }) => plainText(inlines)).join('¶');
  return text.replaceAll('\u00A0', '~').replaceAll('\u202F', '^');
}

it.each([
  [
    'en',
    `'Tis late, and the *Heron*'s crew said 'no' twice.`,
    '’Tis late, and the Heron’s crew said ‘no’ twice.',
  ],
  ['en', `Back in '08 we called it 'the lull'.`, 'Back in ’08 we called it ‘the lull’.'],
  ['en', `[Mara](https://a.example)'s \`x\`'s "*word*"`, 'Mara’s x’s “word”'],
  [
    'en',
    `rock 'n' roll, the '90s, the letter 's', get 'em`,
    'rock ’n’ roll, the ’90s, the letter ‘s’, get ’em',
  ],
  [
    'en',
    `'Round we go,' he said, 'cause it was the boys' turn.`,
    '‘Round we go,’ he said, ’cause it was the boys’ turn.',
  ],
  ['en', `"'Tis his 'ouse," she said. "'No,' I said."`, '“’Tis his ’ouse,” she said. “‘No,’ I said.”'],
  ['en', `"One.\n\n"Two."\n\n'Three.\n\n'Four.'`, '“One.¶“Two.”¶‘Three.¶‘Four.’'],
  ['en', `"I was--" he said--"going"--and went... ("so")`, '“I was—” he said—“going”—and went… (“so”)'],
  ['en', `He is 5'10" and said "room 10".`, 'He is 5′10″ and said “room 10”.'],
  ['en', 'It ran--as ever--in 1806--07.', 'It ran—as ever—in 1806–07.'],
  ['en', 'Bose--Einstein---a pair -- used --help, a --> b', 'Bose–Einstein—a pair – used --help, a --> b'],
  ['en', 'a--b, but a---b and c—d', 'a–b, but a—b and c—d'],
  [
    'en',
    '\\"a\\" &quot;b&quot; \\-\\- `"c"--` <https://a.example/it\'s--x>',
    '"a" "b" -- "c"-- https://a.example/it\'s--x',
  ],
  ['en', '"a" ["b"]{lang=de}', '“a” „b“'],
  [
    'de',
    `"Er sagte 'nein', wie geht's?" Hans' Hut, so 'ne Sache`,
    '„Er sagte ‚nein‘, wie geht’s?“ Hans’ Hut, so ’ne Sache',
  ],
  ['de-CH', `"a 'b' c"`, '«a ‹b› c»'],
  [
    'fr',
    `"L'eau ?" dit-il : " un "mot" ici " ; « oui » !`,
    '«~L’eau^?~» dit-il~: «~un “mot” ici~»^; «~oui~»^!',
  ],
  ['es', `"¿Uno?\n\n"Dos 'y' tres."\n\n--Hola --dijo.`, '«¿Uno?¶»Dos “y” tres.»¶—Hola —dijo.'],
  ['it', `"Un po' d'acqua"`, '«Un po’ d’acqua»'],
  ['pt-BR', '"a"', '“a”'],
  ['pt-PT', '"a"', '«a»'],
  ['nl', `"'s Avonds in 't huis"`, '“’s Avonds in ’t huis”'],
  ['pl', `"a 'b' c"`, '„a «b» c”'],
  ['ru', '"Он -- "друг" мой"', '«Он — „друг“ мой»'],
  ['el', `"σ' αγαπώ"`, '«σ’ αγαπώ»'],
  ['ja', '彼は"はい"と言った', '彼は「はい」と言った'],
])('%s: %j', async (lang, typed, printed) => {
  expect(await punctuated(typed, { lang })).toBe(printed);
});

it('leaves punctuation as typed when told to', async () => {
  expect(await punctuated(`"It's--so..."`, { smartPunctuation: false })).toBe(`"It's--so..."`);
});

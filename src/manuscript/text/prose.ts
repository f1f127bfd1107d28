const SENTENCE_END = /[\p{Sentence_Terminal}…:—–-][\p{Quotation_Mark}\p{Pe}\s]{0,4}$/u;

/** Whether a text ends as a paragraph may: with a stop, a colon or a dash, perhaps inside quotation marks. */
export function endsSentence(text: string): boolean {
  return SENTENCE_END.test(text.trimEnd().slice(-6));
}

const FEWEST_WORDS = 8;
const SENTENCE_START = /^[\p{Quotation_Mark}\p{Pd}*_¿¡ ]{0,4}\p{Lu}/u;
const TAGGED_SPEECH = /^\s*["“‘][^\n]{1,80}[,?!]["”’] \p{L}+ \p{L}/u;
const PROGRAM_SIGN = /[={}<>|\\$@]|\w[(_]\w|\(\)|\w\.[a-z]{2}| -+[a-z]|\/\w+\//;

/** Whether a text is whole sentences, with nothing that marks a program or a command. */
export function readsAsProse(text: string): boolean {
  return (
    SENTENCE_START.test(text.trimStart()) &&
    endsSentence(text.replace(/[*_]{1,3}\s?$/, '')) &&
    (text.trim().split(/\s+/, FEWEST_WORDS).length === FEWEST_WORDS || TAGGED_SPEECH.test(text)) &&
    !PROGRAM_SIGN.test(text.replace(/\\[\p{P}\p{S}]/gu, ''))
  );
}

import type { Matter, SectionRole } from '../../book/book.js';
import { classesOf, type Element } from '../tree/element.js';
import { labelOf } from './labels.js';
import { type PageName, pageByClass, pageByTitle } from './matter-pages.js';

/** The role that a heading suggests. `outline.ts` may overrule it by the section's position. */
export interface RoleHint {
  role?: SectionRole;
  matter?: Matter;
  page?: PageName;
  /** The author said so with a class or `epub:type`; it is not a guess from the title. */
  stated: boolean;
}

/** Usual titles, in lower case. `other` is front or back matter without a role of its own. */
const TITLES: [SectionRole | 'other', string][] = [
  [
    'copyright',
    'copyright|copyright page|copyright notice|imprint|impressum|mentions légales|derechos de autor|direitos autorais|авторские права|版权|版權|판권',
  ],
  [
    'dedication',
    'dedication|widmung|dédicace|dedicatoria|dedicatória|dedica|opdracht|dedykacja|посвящение|присвята|αφιέρωση|tillägnan|dedikation|omistus|věnování|ithaf|إهداء|הקדשה|समर्पण|献辞|獻辭|헌사',
  ],
  ['epigraph', 'epigraph|motto|épigraphe|epígrafe|epigrafe|эпиграф|епіграф|题记'],
  ['foreword', 'foreword|geleitwort|avant-propos|premessa|ten geleide|słowo wstępne|推荐序'],
  [
    'preface',
    'preface|vorwort|préface|prefacio|prefácio|prefazione|voorwoord|przedmowa|предисловие|передмова|förord|forord|esipuhe|předmluva|önsöz|تمهيد|הקדמה|प्रस्तावना|まえがき|序文|前言|序言|서문|머리말',
  ],
  [
    'introduction',
    'introduction|einleitung|einführung|introducción|introdução|introduzione|inleiding|wstęp|wprowadzenie|введение|вступ|εισαγωγή|inledning|indledning|innledning|johdanto|úvod|giriş|مقدمة|מבוא|परिचय|はじめに|引言|서론',
  ],
  [
    'prologue',
    'prologue|prolog|prólogo|prologo|proloog|пролог|πρόλογος|prologi|プロローグ|序章|楔子|프롤로그',
  ],
  [
    'epilogue',
    'epilogue|epilog|épilogue|epílogo|epilogo|epiloog|эпилог|епілог|επίλογος|epilogi|エピローグ|終章|尾声|에필로그',
  ],
  [
    'afterword',
    'afterword|postscript|nachwort|postface|posfacio|posfácio|postfazione|nawoord|posłowie|послесловие|післямова|efterord|etterord|jälkisanat|doslov|sonsöz|あとがき|后记|後記|후기',
  ],
  [
    'appendix',
    'appendix|appendices|anhang|annexe|annexes|apéndice|apêndice|appendice|bijlage|dodatek|приложение|додаток|παράρτημα|付録|附录|附錄|부록',
  ],
  [
    'glossary',
    'glossary|glossar|glossaire|glosario|glossário|glossario|woordenlijst|słowniczek|глоссарий|глосарій|γλωσσάρι|ordlista|ordliste|sanasto|用語集|术语表',
  ],
  [
    'bibliography',
    'bibliography|references|works cited|further reading|literatur|literaturverzeichnis|bibliographie|bibliografía|bibliografia|bibliografie|библиография|список литературы|бібліографія|βιβλιογραφία|kaynakça|المراجع|参考文献|참고 문헌',
  ],
  [
    'acknowledgements',
    'acknowledgements|acknowledgments|acknowledgement|acknowledgment|danksagung|remerciements|agradecimientos|agradecimentos|ringraziamenti|dankwoord|podziękowania|благодарности|подяки|ευχαριστίες|kiitokset|poděkování|teşekkür|תודות|आभार|謝辞|致谢|致謝|감사의 글',
  ],
  [
    'about-the-author',
    "about the author|about the authors|über den autor|über die autorin|à propos de l'auteur|à propos de l'autrice|sobre el autor|sobre la autora|acerca del autor|sobre o autor|sobre a autora|l'autore|l'autrice|over de auteur|o autorze|o autorce|об авторе|про автора|om författaren|om forfatteren|著者について|著者紹介|作者简介",
  ],
  ['colophon', 'colophon|kolophon|colofón|colofão|colofon|kolofon|奥付'],
  [
    'index',
    'index|register|stichwortverzeichnis|índice alfabético|índice analítico|índice remissivo|indice analitico|indeks|skorowidz|предметный указатель|покажчик|ευρετήριο|hakemisto|rejstřík|dizin|索引|찾아보기',
  ],
  [
    'other',
    "notes|endnotes|anmerkungen|примечания|author's note|a note on the text|translator's note|dramatis personae|about the publisher",
  ],
];

const ROLES_BY_TITLE = new Map(
  TITLES.flatMap(([role, titles]) => titles.split('|').map((title) => [title, role] as const)),
);

const USUAL_MATTER: Record<SectionRole | 'other', Matter> = {
  chapter: 'body',
  part: 'body',
  introduction: 'body',
  prologue: 'body',
  epilogue: 'body',
  preamble: 'front',
  copyright: 'front',
  dedication: 'front',
  epigraph: 'front',
  foreword: 'front',
  preface: 'front',
  afterword: 'back',
  appendix: 'back',
  glossary: 'back',
  bibliography: 'back',
  acknowledgements: 'back',
  'about-the-author': 'back',
  colophon: 'back',
  index: 'back',
  other: 'back',
};

const ROLES_BY_NAME = new Map<string, SectionRole>([
  ...TITLES.flatMap(([role]) => (role === 'other' ? [] : [[role, role] as const])),
  ['chapter', 'chapter'],
  ['part', 'part'],
  ['volume', 'part'],
  ['division', 'part'],
  ['copyright-page', 'copyright'],
  ['imprint', 'copyright'],
  ['acknowledgments', 'acknowledgements'],
  ['about-author', 'about-the-author'],
]);

const MATTERS = new Map<string, Matter>([
  ['frontmatter', 'front'],
  ['front-matter', 'front'],
  ['mainmatter', 'body'],
  ['bodymatter', 'body'],
  ['backmatter', 'back'],
  ['back-matter', 'back'],
]);

/** Matter of a thesis or a manual. With a subtitle, each is likelier to be a chapter. */
const BARE_TITLE =
  /^(?:abstract|(?:list of )?(?:abbreviations|acronyms)|list of (?:figures|tables|illustrations))$/;

/** Titles that go on, such as "Preface to the Second Edition" and "Prologue: The Storm". */
const OPEN_TITLE = /^(?:(preface|foreword|afterword) (?:to|by) |(\p{L}+) ?(?::|[–—]|-+ ))/u;
const MAY_GO_ON = [
  'prologue',
  'epilogue',
  'introduction',
  'preface',
  'foreword',
  'afterword',
  'appendix',
  'other',
];

function roleByTitle(title: string): SectionRole | 'other' | undefined {
  if (labelOf(title)?.kind === 'appendix') return 'appendix';
  const text = title.toLowerCase().replaceAll('’', "'").replace(/[.:]$/, '');
  if (BARE_TITLE.test(text)) return 'other';
  const opening = OPEN_TITLE.exec(text)?.slice(1).find(Boolean);
  const open = opening && (pageByTitle(opening) ? 'other' : ROLES_BY_TITLE.get(opening));
  return ROLES_BY_TITLE.get(text) ?? (open && MAY_GO_ON.includes(open) ? open : undefined);
}

/** These stand at either end of a book. */
const MAY_CLOSE_BOOK: PageName[] = ['praise', 'also-by', 'contents'];

/** What an element's classes and `epub:type` say, and else what `title` suggests. */
export function roleHintOf(node: Element, title: string): RoleHint {
  const names = [...classesOf(node), ...(node.attributes['epub:type']?.split(' ') ?? [])].map((name) =>
    name.toLowerCase(),
  );
  const statedRole = names.map((name) => ROLES_BY_NAME.get(name)).find(Boolean);
  const statedMatter = names.map((name) => MATTERS.get(name)).find(Boolean);
  const statedPage = names.map(pageByClass).find(Boolean);
  const page = statedRole ? undefined : (statedPage ?? pageByTitle(title));
  const role = statedRole ?? (page ? 'other' : roleByTitle(title));
  const usualMatter = page && !MAY_CLOSE_BOOK.includes(page) ? 'front' : role && USUAL_MATTER[role];
  return {
    role: role === 'other' ? undefined : role,
    matter: statedMatter ?? usualMatter,
    ...(page && { page }),
    stated: Boolean(statedRole ?? statedMatter ?? statedPage),
  };
}

/** Whether a class only says what a section is, so that it is not the author's own. */
export function isStructural(name: string): boolean {
  const isPage = pageByClass(name) !== undefined;
  return (
    isPage || ROLES_BY_NAME.has(name) || MATTERS.has(name) || name === 'unnumbered' || name === 'unlisted'
  );
}

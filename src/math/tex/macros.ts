import { mhchemParser } from 'mhchemparser';
import type MacroExpander from 'temml/src/MacroExpander.js';
import type { Macro } from 'temml/src/MacroExpander.js';
import { Token } from 'temml/src/Token.js';
import { COMMANDS } from './commands.js';
import { environmentEdge } from './definitions.js';
import { argumentText, optionalText, spelling, takeIf } from './tokens.js';

/** Other names for what Temml or our commands have: from LaTeX's usual packages, plain TeX and MathJax. */
const ALIASES = `mbox=text textsl=textit hbox=text mathbbm=mathbb mathds=mathbb mathbbold=mathbb mathup=mathrm
  mathbfup=mathbf mathsfup=mathsf mathbfsfup=mathbfsf mathbfcal=mathbfscr symrm=mathrm symup=mathrm symnormal=mathnormal
  symbf=boldsymbol symbfup=mathbf symit=mathit symbfit=mathbfit symbb=mathbb symfrak=mathfrak symbffrak=mathbffrak
  symscr=mathscr symbfscr=mathbfscr symsf=mathsf symsfup=mathsf symbfsf=mathbfsf symbfsfup=mathbfsf symsfit=mathsfit
  symbfsfit=mathbfsfit symtt=mathtt symcal=mathcal symbfcal=mathbfscr mspace=hspace divsymbol=div arrowvert=vert
  Arrowvert=Vert bracevert=vert crampedllap=mathllap crampedrlap=mathrlap crampedclap=mathclap crampedsubstack=substack
  textllap=llap textrlap=rlap textclap=clap centercolon=vcentcolon MTThinColon=colon mathcolor=textcolor Ketbra=ketbra
  moveright=hskip notag=nonumber Bbbone=mathbb{1} bigsqcap=mathop{⨅} surd=mathord{√} vdots=varvdots
  R=mathbb{R} N=mathbb{N} Z=mathbb{Z} Q=mathbb{Q} C=mathbb{C} cr=\\ newline=\\ bfseries=bf itshape=it em=it rmfamily=rm
  sffamily=sf ttfamily=tt normalfont=rm upshape=rm nicefrac=sfrac qedhere=relax displaybreak=relax nonscript=relax
  allowdisplaybreaks=relax hfill=relax hfil=relax hfilll=relax protect=relax xspace=relax displaylimits=relax
  MTFlushSpaceAbove=relax MTFlushSpaceBelow=relax adjustlimits=relax centering=relax noindent=relax
  mathbbmss=mathbb mathbbmtt=mathbb hm=boldsymbol nobreakdash=relax Hat=hat Check=check Tilde=tilde Acute=acute Grave=grave
  Dot=dot Ddot=ddot Breve=breve Bar=bar Vec=vec`;

/** KaTeX's own names, many of them HTML's. */
const KATEX_ALIASES = `larr=leftarrow rarr=rightarrow harr=leftrightarrow lrarr=leftrightarrow uarr=uparrow darr=downarrow
  Larr=Leftarrow lArr=Leftarrow Rarr=Rightarrow rArr=Rightarrow Harr=Leftrightarrow hArr=Leftrightarrow
  Lrarr=Leftrightarrow lrArr=Leftrightarrow Uarr=Uparrow uArr=Uparrow Darr=Downarrow dArr=Downarrow infin=infty isin=in
  sub=subset sube=subseteq supe=supseteq empty=emptyset plusmn=pm sdot=cdot lang=langle rang=rangle exist=exists
  alef=aleph alefsym=aleph weierp=wp real=Re image=Im Reals=R reals=R natnums=N Complex=C cnums=C bull=bullet
  clubs=clubsuit diamonds=diamondsuit hearts=heartsuit spades=spadesuit thetasym=vartheta Dagger=ddagger`;

const SYMBOLS = `ohm=Ω celsius=℃ perthousand=‰ micro=µ Upgamma=Γ Updelta=Δ Uptheta=Θ Uplambda=Λ Upxi=Ξ Uppi=Π Upsigma=Σ
  Upupsilon=Υ Upphi=Φ Uppsi=Ψ Upomega=Ω upvarepsilon=ε upvartheta=ϑ upvarpi=ϖ upvarrho=ϱ upvarsigma=ς upvarphi=φ notChar=⧸`;

const pairs = (list: string) => list.split(/\s+/).map((pair) => pair.split('=') as [string, string]);

/** Drops up to `count` arguments in square brackets, which set what has no meaning here. */
const afterOptions = (count: number, expansion: string) => (gullet: MacroExpander) => {
  for (let taken = 0; taken < count && optionalText(gullet) !== undefined; ) taken++;
  return expansion;
};

/** For commands that only adjust what is already well placed. */
const ignoring = (count: number) => `\\@firstoftwo{}{${'#1#2#3'.slice(0, 2 * count)}}`;

/** In an argument that is passed on as text, `#` would name an argument. */
const literal = (tex: string) => tex.replace(/(?<!\\)#/g, '\\#').replace(/\\#(?=\d)/g, '\\# ');

const chemistry = (kind: 'ce' | 'pu') => (gullet: MacroExpander) => {
  try {
    const tex = mhchemParser.toTex(argumentText(gullet), kind);
    // Out of its braces, a long reaction can be broken at its arrow.
    return literal(
      gullet.future().text === ' ' && tex.includes('\\mathrel') ? tex.replace(/^\{(.*)\}$/s, '$1') : tex,
    );
  } catch (error) {
    // mhchem throws a list of a code and a message.
    throw Array.isArray(error) ? new Error(error[1]) : error;
  }
};

/** `\Braket{a | b}` and `\Set{x | y}`, whose bars grow with their brackets. */
const barred = (left: string, right: string, bar: string, most: number) => (gullet: MacroExpander) => {
  let [depth, found] = [0, 0];
  const body = argumentText(gullet).replace(/\\\||\|\||\\.|[{}|]/g, (token) => {
    depth += token === '{' ? 1 : token === '}' ? -1 : 0;
    if (!token.endsWith('|') || depth > 0 || found++ >= most) return token;
    return bar.replace('|', token === '|' ? '|' : '\\|');
  });
  return literal(`${left} ${body} ${right}`);
};

/** Passes what comes before `end` to another command, between these brackets. */
const rebracketed =
  (end: string, [open = '', close = '']: string, command: string) =>
  (gullet: MacroExpander) => {
    gullet.pushTokens([new Token(close), ...gullet.consumeArg([end]).tokens, new Token(open)]);
    return command;
  };

/** Plain TeX's `\eqno(3)`, which takes the rest of the formula. */
function equationNumber(gullet: MacroExpander): string {
  const tokens: Token[] = [];
  while (!['EOF', '\\end'].includes(gullet.future().text)) tokens.unshift(gullet.popToken());
  const typed = spelling(tokens)
    .trim()
    .replace(/^\{(.*)\}$/s, '$1');
  const inside = /^\((.*)\)$/s.exec(typed)?.[1];
  return literal(inside === undefined ? `\\tag*{$${typed}$}` : `\\tag{$${inside}$}`);
}

const OWN: Record<string, Macro> = {
  ...Object.fromEntries(
    pairs(`${ALIASES} ${KATEX_ALIASES}`).map(([name, meaning]) => [name, `\\${meaning}`]),
  ),
  ...Object.fromEntries(pairs(SYMBOLS).map(([name, character]) => [name, `\\mathrm{${character}}`])),
  begin: environmentEdge('\\begin'),
  end: environmentEdge('\\end'),
  'begin{spreadlines}': ignoring(1),
  'end{spreadlines}': '',
  'begin{subequations}': '',
  'end{subequations}': '',

  smashoperator: afterOptions(1, '\\mathop'),
  // Typed to keep Markdown from taking it for emphasis.
  '*': '*',
  textsuperscript: '{}^{\\text{#1}}',
  textsubscript: '{}_{\\text{#1}}',

  ce: chemistry('ce'),
  pu: chemistry('pu'),
  longrightleftharpoons: '\\xrightleftharpoons{}',
  longRightleftharpoons: '\\xrightleftharpoons{}',
  longLeftrightharpoons: '\\xrightleftharpoons{}',
  longleftrightarrows: '\\xtofrom{}',
  xRightleftharpoons: '\\xrightleftharpoons',
  xLeftrightharpoons: '\\xrightleftharpoons',
  xleftrightarrows: '\\xtofrom',
  tripledash: '\\text{┄}',

  colon: '\\mkern2mu\\mathopen{:}\\mkern6mu',
  vcentcolon: '\\mathrel{∶}',
  // In a script other operators lose their space, but a word needs it.
  bmod: '\\mathbin{\\mathrm{\\mathchoice{mod}{mod}{\\;mod\\;}{\\;mod\\;}}}',
  iff: '\\;\\Longleftrightarrow\\;',
  nuparrow: '\\not\\uparrow',
  ndownarrow: '\\not\\downarrow',
  root: rebracketed('\\of', '[]', '\\sqrt'),
  buildrel: rebracketed('\\over', '{}', '\\stackrel'),
  sfrac: '{}^{#1}\\!/_{\\!#2}',
  cfrac: afterOptions(1, '\\dfrac{\\strut #1}{#2}'),
  splitfrac: '\\genfrac{}{}{0pt}{1}{#1\\quad}{\\quad{}#2}',
  splitdfrac: '\\genfrac{}{}{0pt}{0}{#1\\quad}{\\quad{}#2}',
  strut: '\\rule[-0.3em]{0em}{1.15em}',
  xmathstrut: afterOptions(1, `${ignoring(1)}\\mathstrut`),
  Rule: '\\rlap{\\rule[-#3]{#1}{#3}}\\rule{#1}{#2}',
  Space: '\\phantom{\\Rule{#1}{#2}{#3}}',
  moveleft: (gullet) => (gullet.future().text === '{' ? `\\hskip-${argumentText(gullet)}` : '\\hskip-'),
  '\u00a0': '\\ ',
  ensuremath: '\\TextOrMath{$#1$}{#1}',
  framebox: afterOptions(2, '\\fbox'),
  makebox: afterOptions(2, '\\text'),
  mathmakebox: afterOptions(2, '{#1}'),
  mathmbox: '{#1}',
  cramped: afterOptions(1, '{#1}'),
  skew: '\\@firstoftwo{}{#1}#2{#3}',
  unicode: (gullet) => {
    const code = argumentText(gullet).replace(/^x/, '0x');
    return `\\@char{${Number(code)}}`;
  },
  mmlToken: (gullet) => {
    const kind = argumentText(gullet);
    optionalText(gullet);
    return kind === 'mtext' ? '\\text' : '\\mathrm';
  },
  uproot: ignoring(1),
  leftroot: ignoring(1),
  vspace: '\\@ifstar\\uproot\\uproot',
  require: ignoring(1),
  mathtoolsset: ignoring(1),
  usetagform: ignoring(1),
  newtagform: `${ignoring(1)}\\@tagform`,
  '@tagform': afterOptions(1, ignoring(2)),
  renewtagform: '\\newtagform',

  eqno: equationNumber,
  leqno: equationNumber,
  shoveleft: afterOptions(1, '\\@shove l#1'),
  shoveright: afterOptions(1, '\\@shove r#1'),
  MoveEqLeft: afterOptions(1, '&\\hskip-2em\\relax'),
  Aboxed: (gullet) => literal(`&\\boxed{${argumentText(gullet).replace('&', '')}}`),
  ArrowBetweenLines: (gullet) => {
    takeIf(gullet, '*');
    return `${optionalText(gullet) ?? '\\Updownarrow'}\\nonumber\\\\`;
  },
  vdotswithin: '\\mathrel{\\rlap{\\mkern3mu\\vdots}\\phantom{#1}}',
  shortvdotswithin: (gullet) => `${takeIf(gullet, '*') ? '' : '&'}\\vdotswithin{#1}\\nonumber\\\\`,
  intertext: '&\\text{#1}\\nonumber\\\\',
  shortintertext: '\\intertext',

  ketbra: '\\mathinner{|{#1}\\rangle\\langle{#2}|}',
  Braket: barred('\\left\\langle', '\\right\\rangle', '\\,\\middle|\\,', Number.POSITIVE_INFINITY),
  Set: barred('\\left\\{\\,', '\\,\\right\\}', '\\;\\middle|\\;', 1),
  set: barred('\\{', '\\}', '\\mathrel|', 1),
};

/** The macros that a book starts with. Those of Temml's that would hide a command of ours are masked. */
export function standardMacros(): Record<string, Macro | undefined> {
  return Object.fromEntries([
    ...[...COMMANDS.keys(), '⊕'].map((name) => [name, undefined]),
    ...Object.entries(OWN).map(([name, macro]) => [`\\${name}`, macro]),
  ]);
}

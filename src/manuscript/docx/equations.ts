// Word's equations (OMML) as TeX, from which the Book's formulas are made like any others.

import { childrenOf } from '../../book/parsed-xml.js';
import { child, isOn, propertyOf, type XmlElement } from './xml.js';

/** A table that is typed as `key value key value`. */
function pairs(text: string): Map<string, string> {
  const words = text.trim().split(/\s+/);
  return new Map(
    words.flatMap((word, index) => (index % 2 ? [] : [[word, words[index + 1] ?? ''] as const])),
  );
}

const commands = (text: string) => new Map([...pairs(text)].map(([sign, name]) => [sign, `\\${name} `]));

const LARGE_OPERATORS = commands(
  '∑ sum ∏ prod ∐ coprod ∫ int ∬ iint ∭ iiint ∮ oint ⋃ bigcup ⋂ bigcap ⋁ bigvee ⋀ bigwedge ⨁ bigoplus ⨂ bigotimes ⨀ bigodot ⨄ biguplus',
);

const FENCES = new Map([
  ...commands('⟨ langle ⟩ rangle 〈 langle 〉 rangle ⌊ lfloor ⌋ rfloor ⌈ lceil ⌉ rceil'),
  ...pairs('( ( ) ) [ [ ] ] | | ∣ | / / { \\{ } \\} ‖ \\| ∥ \\|'),
]);

const SIGNS = new Map([
  ...LARGE_OPERATORS,
  ...FENCES,
  ...commands(`α alpha β beta γ gamma δ delta ϵ epsilon ε varepsilon ζ zeta η eta θ theta ϑ vartheta ι iota κ kappa
    λ lambda μ mu µ mu ν nu ξ xi π pi ϖ varpi ρ rho ϱ varrho σ sigma ς varsigma τ tau υ upsilon ϕ phi φ varphi χ chi ψ psi
    ω omega Γ Gamma Δ Delta ∆ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Υ Upsilon Φ Phi Ψ Psi Ω Omega ∞ infty ∂ partial
    ∇ nabla ± pm ∓ mp × times ÷ div ⋅ cdot · cdot ∙ bullet ∘ circ ≤ le ≥ ge ≠ ne ≈ approx ≡ equiv ∼ sim ≃ simeq ≅ cong
    ∝ propto ≪ ll ≫ gg ∈ in ∉ notin ∋ ni ⊂ subset ⊃ supset ⊆ subseteq ⊇ supseteq ∪ cup ∩ cap ∅ emptyset ∖ setminus
    ∀ forall ∃ exists ¬ neg ∧ wedge ∨ vee ⊕ oplus ⊗ otimes ⊥ perp ∥ parallel ∣ mid ∠ angle → to ← leftarrow
    ↔ leftrightarrow ⇒ Rightarrow ⇐ Leftarrow ⇔ Leftrightarrow ↦ mapsto … ldots ⋯ cdots ⋮ vdots ⋱ ddots ℏ hbar ℓ ell
    ℵ aleph \\ backslash ~ sim ^ wedge`),
  ...pairs(`− - ∗ * # \\# $ \\$ % \\% & \\& _ \\_ ′ {}' ″ {}'' ° {}^\\circ{} ⅆ d ⅇ e ⅈ i ℎ h`),
  ...[...'ℂℍℕℙℚℝℤ'].map((letter) => [letter, `\\mathbb{${letter.normalize('NFKC')}}`] as const),
  [' ', '\\ '],
  ['\u00A0', '\\ '],
  ['\u2003', '\\quad '],
  ['\u2009', '\\,'],
]);

const ACCENTS = commands(
  '\u0300 grave \u0301 acute \u0302 hat \u0303 tilde \u0304 bar \u0305 bar \u0306 breve \u0307 dot \u0308 ddot \u030C check \u030A mathring \u20DB dddot \u20D7 vec \u20D6 overleftarrow \u20E1 overleftrightarrow ^ hat ~ tilde ¯ bar ‾ bar → vec',
);

const ALPHABETS = pairs(
  'double-struck mathbb script mathcal fraktur mathfrak sans-serif mathsf monospace mathtt',
);
const WEIGHTS = pairs('p mathrm b mathbf bi boldsymbol');

const FUNCTION =
  /^(?:(?:arc)?(?:sin|cos|tan)|(?:sin|cos|tan|cot)h|cot|sec|csc|log|ln|lg|exp|lim|liminf|limsup|max|min|sup|inf|det|dim|gcd|deg|arg|ker|Pr)$/;

/** Invisible signs: zero-width spaces, and those for the application of a function, times, commas and plus. */
const INVISIBLE = /[\u200B\u2061-\u2064]/g;

interface Context {
  /** In an array of equations, where `&` is a place to align. */
  aligns?: boolean;
  /** In the name of a function. */
  names?: boolean;
}

export function texOf(equation: XmlElement): string {
  const tex = contentOf(equation, {});
  return tex.replace(/(?<=\\[a-z]+) (?![a-z])/gi, '').replace(/(?:\\ )+$/, '');
}

function contentOf(node: XmlElement | undefined, context: Context): string {
  return childrenOf(node)
    .map((one) => elementTex(one, context))
    .join('');
}

function elementTex(node: XmlElement, context: Context): string {
  const properties = child(node, `${node.name}Pr`);
  const setting = (name: string) => propertyOf(properties, `m:${name}`);
  const is = (name: string) => isOn(child(properties, `m:${name}`));
  const part = (name: string, inner: Context = {}) => contentOf(child(node, `m:${name}`), inner);
  const script = (sign: string, name: string) => {
    const tex = is(`${name}Hide`) ? '' : part(name);
    return tex && `${sign}{${tex}}`;
  };
  const base = () => {
    const tex = part('e', { names: context.names });
    // A script after a bracket belongs to it without braces.
    return childrenOf(child(node, 'm:e'))
      .map(({ name }) => name)
      .join() === 'm:d'
      ? tex
      : grouped(tex);
  };
  switch (node.name) {
    case 'm:r':
    case 'w:r':
      return runTex(node, context);
    case 'm:f':
      if (setting('type') === 'noBar') return `\\genfrac{}{}{0pt}{}{${part('num')}}{${part('den')}}`;
      return setting('type') === 'lin' || setting('type') === 'skw'
        ? `${grouped(part('num'))}/${grouped(part('den'))}`
        : `\\frac{${part('num')}}{${part('den')}}`;
    case 'm:sSub':
    case 'm:sSup':
    case 'm:sSubSup':
      return base() + script('_', 'sub') + script('^', 'sup');
    case 'm:sPre':
      return `{}${script('_', 'sub')}${script('^', 'sup')}${base()}`;
    case 'm:rad': {
      const degree = is('degHide') ? '' : part('deg');
      return `\\sqrt${degree && `[${grouped(degree)}]`}{${part('e')}}`;
    }
    case 'm:nary': {
      const sign = setting('chr') ?? '∫';
      const operator = LARGE_OPERATORS.get(sign) ?? `\\mathop{${signsTex(sign)}}`;
      const limits = setting('limLoc') === 'undOvr' && /[∫-∳]/.test(sign) ? '\\limits ' : '';
      return operator + limits + script('_', 'sub') + script('^', 'sup') + part('e');
    }
    case 'm:d': {
      const parts = childrenOf(node, 'm:e').map((one) => contentOf(one, {}));
      const separator = setting('sepChr') ?? '|';
      const inside = parts.join(
        FENCES.has(separator) ? `\\middle${FENCES.get(separator)}` : signsTex(separator),
      );
      const [open, close] = [setting('begChr') ?? '(', setting('endChr') ?? ')'];
      const isFixed = child(properties, 'm:grow') !== undefined && !is('grow') && parts.length === 1;
      return isFixed ? signsTex(open) + inside + signsTex(close) : fenced(open, inside, close);
    }
    case 'm:func':
      return part('fName', { names: true }) + part('e');
    case 'm:limLow':
    case 'm:limUpp': {
      const isLow = node.name === 'm:limLow';
      const core = part('e', { names: context.names });
      const takesLimits = /^\\(?:lim\w*|max|min|sup|inf) $|^\\(?:under|over)brace/.test(core);
      return takesLimits
        ? core + script(isLow ? '_' : '^', 'lim')
        : `\\${isLow ? 'under' : 'over'}set{${part('lim')}}{${core}}`;
    }
    case 'm:acc': {
      const sign = setting('chr') ?? '\u0302';
      return `${ACCENTS.get(sign) ?? `\\overset{${signsTex(sign)}}`}{${part('e')}}`;
    }
    case 'm:bar':
      return `\\${setting('pos') === 'top' ? 'over' : 'under'}line{${part('e')}}`;
    case 'm:groupChr': {
      const sign = setting('chr') ?? '⏟';
      const side = setting('pos') === 'top' ? 'over' : 'under';
      return `\\${side}${/[⏞⏟︷︸]/.test(sign) ? 'brace' : `set{${signsTex(sign)}}`}{${part('e')}}`;
    }
    case 'm:borderBox':
      return `\\${is('strikeBLTR') ? 'cancel' : is('strikeTLBR') ? 'bcancel' : 'boxed'}{${part('e')}}`;
    case 'm:phant':
      return child(properties, 'm:show') && !is('show') ? `\\phantom{${part('e')}}` : part('e');
    case 'm:m': {
      const rows = childrenOf(node, 'm:mr').map((row) =>
        childrenOf(row, 'm:e').map((cell) => contentOf(cell, {})),
      );
      const lines = rows.map((cells) => cells.join('&'));
      const columns = childrenOf(child(properties, 'm:mcs')).map((column) => {
        const own = child(column, 'm:mcPr');
        const side = propertyOf(own, 'm:mcJc');
        return (side === 'left' ? 'l' : side === 'right' ? 'r' : 'c').repeat(
          /^[2-9]$/.test(propertyOf(own, 'm:count') ?? '') ? Number(propertyOf(own, 'm:count')) : 1,
        );
      });
      const sides = columns.join('');
      if (/^c*$/.test(sides) || sides.length !== rows[0]?.length) return environment('matrix', lines);
      return /^(rl)+$/.test(sides)
        ? environment('aligned', lines)
        : environment('array', lines, `{${sides}}`);
    }
    case 'm:eqArr': {
      const rows = childrenOf(node, 'm:e').map((row) => contentOf(row, { aligns: true }));
      return environment(rows.some((row) => /(?<!\\)&/.test(row)) ? 'aligned' : 'gathered', rows);
    }
    case 'w:del':
    case 'w:moveFrom':
      return '';
    default:
      return node.name.endsWith('Pr') ? '' : contentOf(node, context);
  }
}

function environment(name: string, rows: string[], columns = ''): string {
  // A bracket right after the end of a row would be read as its spacing.
  return `\\begin{${name}}${columns}${rows.map((row) => row.replace(/^[[*]/, '{}$&')).join('\\\\')}\\end{${name}}`;
}

/** In braces, unless it is one sign already. */
function grouped(tex: string): string {
  return /^(?:.|\\[a-z]+ )$/iu.test(tex) ? tex : `{${tex}}`;
}

function fenced(open: string, inside: string, close: string): string {
  const stray = (sign: string) => (FENCES.has(sign) ? '' : signsTex(sign));
  return `${stray(open)}\\left${FENCES.get(open) ?? '.'}${inside}\\right${FENCES.get(close) ?? '.'}${stray(close)}`;
}

function signsTex(text: string, aligns = false): string {
  return [...text].map((sign) => (aligns && sign === '&' ? sign : (SIGNS.get(sign) ?? sign))).join('');
}

function runTex(run: XmlElement, { aligns, names }: Context): string {
  if (child(run, 'w:del')) return '';
  const holder = child(run, 'w:ins') ?? run;
  const texts = childrenOf(holder).filter(({ name }) => name === 'm:t' || name === 'w:t');
  const text = texts
    .map((one) => one.text)
    .join('')
    .replace(INVISIBLE, '');
  const properties = child(holder, 'm:rPr');
  if (text === '') return '';
  const isText = run.name === 'w:r' || isOn(child(properties, 'm:nor'));
  if (isText && FENCES.has(text)) return signsTex(text);
  if (isText && !FUNCTION.test(text))
    return `\\text{${text.replace(/[{}$&#%_]/g, '\\$&').replace(/\\(?![{}$&#%_])|[~^]/g, (sign) => `$${signsTex(sign)}$`)}}`;
  const weight = propertyOf(properties, 'm:sty') ?? '';
  if ((names || isText || weight === 'p') && FUNCTION.test(text)) return `\\${text} `;
  if (names && /^[a-z]{2,}$/i.test(text)) return `\\operatorname{${text}}`;
  const alphabet = ALPHABETS.get(propertyOf(properties, 'm:scr') ?? '') ?? WEIGHTS.get(weight);
  const mark = aligns && isOn(child(properties, 'm:aln')) ? '&' : '';
  // Only letters and digits take an alphabet, so that the signs between them keep their spacing.
  const styled = alphabet === 'mathrm' ? /([A-Za-z]+)/ : /([\p{L}\d]+)/u;
  const pieces = text.split(styled).map((piece, index) => {
    const tex = signsTex(piece, aligns);
    return alphabet && index % 2 ? `\\${alphabet}{${tex}}` : tex;
  });
  return mark + pieces.join('');
}

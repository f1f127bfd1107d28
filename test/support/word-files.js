// Word files as Word saves them, written without the code that is tested.
import { zipSync } from 'fflate';

const OFFICE = 'http://schemas.openxmlformats.org';
const NAMESPACES = Object.entries({
  w: `${OFFICE}/wordprocessingml/2006/main`,
  r: `${OFFICE}/officeDocument/2006/relationships`,
  m: `${OFFICE}/officeDocument/2006/math`,
  wp: `${OFFICE}/drawingml/2006/wordprocessingDrawing`,
  a: `${OFFICE}/drawingml/2006/main`,
  pic: `${OFFICE}/drawingml/2006/picture`,
  mc: `${OFFICE}/markup-compatibility/2006`,
  v: 'urn:schemas-microsoft-com:vml',
  o: 'urn:schemas-microsoft-com:office:office',
  wps: 'http://schemas.microsoft.com/office/word/2010/wordprocessingShape',
})
  .map(([prefix, address]) => `xmlns:${prefix}="${address}"`)
  .join(' ');

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const part = (root, content, namespaces = NAMESPACES) =>
  `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n<${root} ${namespaces}>${content}</${root}>`;

/** `b i sz=32` as `<w:b/><w:i/><w:sz w:val="32"/>`. XML is left as it is. */
const properties = (typed) =>
  typed.replace(/<[^>]*>|(\w+)(?:=([^\s<]+))? ?/g, (whole, name, value) =>
    name ? `<w:${name}${value ? ` w:val="${value}"` : ''}/>` : whole,
  );

/** A run. A tab, a line end and a form feed are Word's tab, line break and page break. */
export function r(text, format = '') {
  const signs = { '\t': '<w:tab/>', '\n': '<w:br/>', '\f': '<w:br w:type="page"/>' };
  const pieces = text.split(/([\t\n\f])/).filter(Boolean);
  const content = pieces.map((piece) => signs[piece] ?? `<w:t xml:space="preserve">${escaped(piece)}</w:t>`);
  return `<w:r w:rsidRPr="00A51F3C">${format && `<w:rPr>${properties(format)}</w:rPr>`}${content.join('')}</w:r>`;
}

/** A paragraph of plain text, or of runs. */
export function p(content = '', format = '') {
  const runs = content === '' || content.startsWith('<') ? content : r(content);
  return `<w:p w:rsidR="00A51F3C" w:rsidRDefault="00C27B10">${format && `<w:pPr>${properties(format)}</w:pPr>`}${runs}</w:p>`;
}

export const PAGE_BREAK = p('\f');

export function field(instruction, shown) {
  const mark = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
  const result = shown === undefined ? '' : mark('separate') + shown;
  return `${mark('begin')}<w:r><w:instrText xml:space="preserve"> ${instruction} </w:instrText></w:r>${result}${mark('end')}`;
}

export function style(id, name, { type = 'paragraph', basedOn, paragraph = '', run = '' } = {}) {
  const inside = `${basedOn ? `<w:basedOn w:val="${basedOn}"/>` : ''}<w:pPr>${properties(paragraph)}</w:pPr><w:rPr>${properties(run)}</w:rPr>`;
  return `<w:style w:type="${type}" w:styleId="${id}"><w:name w:val="${name}"/>${inside}</w:style>`;
}

const USUAL_STYLES = [
  '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>',
  ...[1, 2, 3].map((level) =>
    style(`Heading${level}`, `heading ${level}`, { paragraph: `outlineLvl=${level - 1}`, run: 'b sz=32' }),
  ),
  style('Title', 'Title', { run: 'sz=56' }),
  style('Subtitle', 'Subtitle', { run: 'i' }),
  style('Author', 'Author'),
  style('Quote', 'Quote', { paragraph: '<w:ind w:left="864"/>', run: 'i' }),
  style('Caption', 'caption', { run: 'i' }),
  style('Emphasis', 'Emphasis', { type: 'character', run: 'i' }),
].join('');

/**
 * The parts of a Word file. `parts` gives the content of `numbering`, `footnotes`, `endnotes`, `comments` or `header`.
 * `related` gives the document's other relationships by id: a file's name and its bytes, or an address.
 */
export function wordParts(body, { styles = '', lang, core = '', parts = {}, related = {} } = {}) {
  const defaults = `<w:docDefaults><w:rPrDefault><w:rPr><w:sz w:val="24"/>${lang ? `<w:lang w:val="${lang}"/>` : ''}</w:rPr></w:rPrDefault></w:docDefaults>`;
  const own = Object.entries({ styles: defaults + USUAL_STYLES + styles, ...parts });
  const relationship = (id, type, target, mode = '') =>
    `<Relationship Id="${id}" Type="${OFFICE}/officeDocument/2006/relationships/${type}" Target="${escaped(target)}"${mode}/>`;
  const relationships = (...all) =>
    part('Relationships', all.join(''), `xmlns="${OFFICE}/package/2006/relationships"`);
  const others = Object.entries(related).map(([id, target]) =>
    typeof target === 'string'
      ? relationship(id, 'hyperlink', target, ' TargetMode="External"')
      : relationship(id, 'image', `media/${target[0]}`),
  );
  const override = (name, type) =>
    `<Override PartName="/word/${name}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.${type}+xml"/>`;
  const types = `<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/><Default Extension="png" ContentType="image/png"/>${override('document', 'document.main')}${own.map(([name]) => override(name, name)).join('')}`;
  return {
    '[Content_Types].xml': part('Types', types, `xmlns="${OFFICE}/package/2006/content-types"`),
    '_rels/.rels': relationships(
      relationship('a', 'officeDocument', 'word/document.xml'),
      relationship('b', 'metadata/core-properties', 'docProps/core.xml'),
    ),
    'docProps/core.xml': part(
      'coreProperties',
      core,
      `xmlns="${OFFICE}/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/"`,
    ),
    'word/document.xml': part('w:document', `<w:body>${[body].flat().join('')}<w:sectPr/></w:body>`),
    'word/_rels/document.xml.rels': relationships(
      ...own.map(([name]) => relationship(name, name, `${name}.xml`)),
      ...others,
    ),
    ...Object.fromEntries(
      own.map(([name, content]) => [
        `word/${name}.xml`,
        part(name === 'header' ? 'w:hdr' : `w:${name}`, content),
      ]),
    ),
    ...Object.fromEntries(
      Object.values(related)
        .filter(Array.isArray)
        .map(([name, bytes]) => [`word/media/${name}`, bytes]),
    ),
  };
}

export function zipped(parts) {
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([name, content]) => [name, Buffer.from(content)]))),
  );
}

export const wordFile = (body, options) => zipped(wordParts(body, options));

/**
 * A corpus novel, which has `##` headings and only emphasis, as a Word file. Without styles it is as a typist makes
 * it: page breaks, centred bold headings, and a tab before each paragraph.
 */
export function novelInWord(markdown, { styled }) {
  const [, front, text] = /^---$(.*?)^---$(.*)/ms.exec(markdown.replaceAll('\r', ''));
  const [title, author] = ['title', 'author'].map((key) => new RegExp(`^${key}: (.*)`, 'm').exec(front)[1]);
  const centred = (line, format) => p(r(line, format), 'jc=center');
  const runs = (line) =>
    line
      .split(/(?<!\\)[*_]/)
      .map((piece, index) => piece && r(piece.replace(/\\(.)/g, '$1'), index % 2 ? 'i' : ''));
  const blocks = text
    .trim()
    .split(/\n{2,}/)
    .map((block) => {
      const heading = /^## (.*)/.exec(block)?.[1];
      if (heading)
        return styled ? p(heading, 'pStyle=Heading1') : PAGE_BREAK + p() + centred(heading, 'b sz=28') + p();
      if (block === '---') return centred('* * *');
      return p((styled ? '' : r('\t')) + runs(block.replaceAll('\n', ' ')).join(''));
    });
  const page = styled
    ? p(title, 'pStyle=Title') + p(author, 'pStyle=Author')
    : centred(title, 'b sz=48') + p() + centred(`by ${author}`);
  return wordFile([page, ...blocks], { lang: 'en-GB' });
}

import { Problem } from '../../../common/problem.js';
import { excerpt, type HgvsName, invalidVariant, type NucleotideSystem } from './name.js';
import { parseNucleotideChange } from './parse-nucleotide.js';
import { parseProteinChange } from './parse-protein.js';

export const MAX_NAME_LENGTH = 10_000;

const SYSTEM_MARK = /(?:^|[:\s)])([cgmnrp])\.(?=.)/i;
/** `BRAF V600E`: a gene and a protein change with no `p.`. */
const BARE_PROTEIN = /^([\w.-]+)[:\s]+([A-Z](?:[a-z]{2})?\d+[_A-Za-z*=]\S*)$/;
/** ClinVar and ANNOVAR add the protein change to a name. */
const PROTEIN_SUFFIX = /[\s:(,;]p\./;
const PROTEIN = String.raw`(?:p\.)?\(?((?:[A-Z](?:[a-z]{2})?|\*)\d+[_A-Za-z*=?][\w*=?]*)\)?`;
const CHANGE = String.raw`([cn]\.[^\s()]+)`;
/** `TP53 p.R248Q c.743G>A` and `BRAF V600E (c.1799T>A)`. */
const PROTEIN_FIRST = new RegExp(String.raw`^(\S+(?: \S+)??)[:, ]+\(?${PROTEIN}\)?[,;/ ]+\(?${CHANGE}\)?$`);
/** `BRAF c.1799T>A (V600E)`. */
const BARE_PROTEIN_LAST = new RegExp(String.raw`${CHANGE}[,;/]? \(?${PROTEIN}\)?$`);
const ZYGOSITY = /[,;]? \(?(?:het|hom|hemi)(?:ero|o)?(?:zygous)?\.?\)?$/i;
/** `(5382insC)` or `(rs80357906)`. Brackets that hold another HGVS name are no remark. */
const REMARK = /(?<=\b[cgmn]\.\S*[A-Za-z]) \((\w[\w >+-]*)\)$/;
const ACCESSION =
  /^(?:[A-Z]{2}_[A-Z]*\d+|ENS[A-Z]+\d{6,}|LRG_\d+(?:[tp]\d+)?|[A-Z]{1,2}\d{5,}(?=\.))(?:\.\d+)?$/i;
const TRANSCRIPT = /^(?:[NX][MR]_|ENST)/i;
const CONTIG = /^(?:chr\w+|\d{1,2}|X|Y|MT?)$/i;
const ASSEMBLY = /^(?:GRCh3[78]|hg19|hg38)$/i;
const GENE = /^[A-Z][\w@.-]*$/i;

/** Reads an HGVS name, as standardised or as people and older tools write it. Needs no reference data. */
export function parseHgvs(written: string): HgvsName {
  if (written.length > MAX_NAME_LENGTH) {
    throw new Problem(
      'unsupported_variant',
      `A name may have up to ${MAX_NAME_LENGTH} characters. Send a VCF.`,
    );
  }
  const ordered = tidy(written)
    .replace(ZYGOSITY, '')
    .replace(BARE_PROTEIN, '$1:p.$2')
    .replace(PROTEIN_FIRST, '$1 $3 p.$2')
    .replace(BARE_PROTEIN_LAST, '$1 p.$2');
  const text = ordered.replace(REMARK, '');
  const mark = SYSTEM_MARK.exec(text);
  if (!mark) {
    throw invalidVariant(`"${excerpt(text)}" is not an HGVS name. Write it like NM_007294.4:c.5266dup.`);
  }
  const system = mark[1].toLowerCase() as NucleotideSystem | 'p';
  const changeStart = mark.index + mark[0].length;
  const [ownText, statedProtein] = splitProteinSuffix(text.slice(changeStart));
  const changeText = ownText.replaceAll(' ', '');
  return {
    ...parseSubject(text.slice(0, changeStart - 2), system),
    system,
    change: system === 'p' ? parseProteinChange(changeText) : parseNucleotideChange(changeText, system),
    statedProtein,
    remark: REMARK.exec(ordered)?.[1] ?? null,
  };
}

/** Undoes what word processors and web pages do to a name. */
export function tidy(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[\p{Pd}\u2212]/gu, '-')
    .replace(/&gt;|\u2192/g, '>')
    .replace(/%3D/gi, '=')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Takes the suffix off only where nothing follows it, so that a list of names is never read as its first. */
function splitProteinSuffix(text: string): [change: string, protein: string | null] {
  const at = text.search(PROTEIN_SUFFIX);
  if (at < 0 || !/^.p\.[\w()*=?]+$/.test(text.slice(at))) return [text, null];
  return [text.slice(0, at).replace(/[ ,;]+$/, ''), text.slice(at + 3).replace(/[()]/g, '')];
}

function parseSubject(text: string, system: string): Pick<HgvsName, 'reference' | 'gene' | 'assembly'> {
  const words = text.split(/[ :()]+/).filter((word) => word !== '' && !/^exon\d+$/.test(word));
  const onGenome = system === 'g' || system === 'm';
  const references: string[] = [];
  const genes: string[] = [];
  let assembly: string | null = null;
  for (const word of words) {
    if (ASSEMBLY.test(word)) assembly = word;
    else if (ACCESSION.test(word)) references.push(word.toUpperCase());
    else if (onGenome && (CONTIG.test(word) || word === words[0])) references.push(word);
    else if (GENE.test(word)) genes.push(word);
    else
      throw invalidVariant(
        `"${excerpt(word)}" is neither an accession, such as NM_007294.4, nor a gene symbol.`,
      );
  }
  const transcripts = onGenome ? [] : references.filter((reference) => TRANSCRIPT.test(reference));
  const chosen = transcripts.length > 0 ? transcripts : references;
  if (chosen.length > 1 || genes.length > 1) {
    throw invalidVariant(
      `"${excerpt(text)}" names more than one sequence or gene. Give one variant on one of them.`,
    );
  }
  if (chosen.length + genes.length === 0 && system !== 'm') {
    throw invalidVariant(
      'The name does not say what it is on. Begin with an accession, as in NM_007294.4:c.5266dup.',
    );
  }
  return { reference: chosen[0] ?? null, gene: genes[0] ?? null, assembly };
}

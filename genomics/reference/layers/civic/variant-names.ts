import type { CategoryEffect, ProteinEdit, VariantPattern } from './types.js';

const SUBSTITUTION = /^([A-Z*])(\d+)([A-Z*](?:\/[A-Z])*)$/;
const CODONS = /^[A-Z]\d+X?(?:\/[A-Z]\d+)*$/;
const FRAMESHIFT = /^([A-Z])(\d+)[A-Z]?FS/;
const IN_FRAME = /^([A-Z])(\d+)(?:_([A-Z])(\d+))?(DELINS|>|DEL|INS|DUP)([A-Z]*)$/;
const EXONS =
  /^EXON (\d{1,3})(?:-(\d{1,3})| (?:AND|OR) EXON (\d{1,3}))? (MUTATION|DELETION|INSERTION|FRAMESHIFT|SKIPPING)\b/;
const CDNA = /\bc\.[-*\d][^\s()]*/;
const TANDEM_DUPLICATION = /^(ITD|INTERNAL (TANDEM )?DUPLICATION)$/;
const REGION = /^(.* DOMAIN|TKD) MUT(ATION)?$/;
const NAMED_FUSION = /^([\w.?-]+)::([\w.?-]+)(?: FUSION)?$/;
const ANY_PARTNER = /^[V?]$/;
/** CIViC gives the exon in which most tandem duplications start, and many lie in the next one. */
const TANDEM_DUPLICATION_REACH = 200;

const WHOLE_GENE_PATTERNS: [RegExp, VariantPattern][] = [
  [/^AMPLIFICATION$/, { kind: 'amplification' }],
  [/^((HOMOZYGOUS )?DELETION|LOSS|BIALLELIC INACTIVATION)$/, { kind: 'deletion' }],
  [/^(FUSION|REARRANGEMENT)$/, { kind: 'fusion', genes: [null, null] }],
  [/^PROMOTER MUTATION$/, { kind: 'promoter' }],
];

const EXON_EFFECTS: Record<string, CategoryEffect> = {
  MUTATION: 'any',
  DELETION: 'deletion',
  INSERTION: 'insertion',
  FRAMESHIFT: 'truncating',
  SKIPPING: 'skipping',
};

const GENE_EFFECTS: [RegExp, CategoryEffect][] = [
  [/^(MUTATION|ALTERATION)$/, 'any'],
  [/^(ACTIVATING MUTATION|GAIN-OF-FUNCTION)$/, 'activating'],
  [/^(LOSS-OF-FUNCTION|(INACTIVATING|DELETERIOUS) MUTATION)$/, 'loss'],
  [/^(TRUNCATING MUTATION|FRAMESHIFT( TRUNCATION)?)$/, 'truncating'],
];

function inFrameEdit([
  ,
  firstResidue,
  from,
  lastResidue,
  to,
  operation,
  residues,
]: RegExpExecArray): ProteinEdit {
  const [first, last] = [Number(from), Number(to ?? from)];
  const stated: ProteinEdit['stated'] = [
    [first, firstResidue],
    [last, lastResidue ?? firstResidue],
  ];
  if (operation === 'INS') return { first: first + 1, last: first, inserted: residues, stated };
  return { first, last, inserted: operation === 'DUP' ? 'dup' : operation === 'DEL' ? '' : residues, stated };
}

function proteinPatterns(name: string): VariantPattern[] {
  if (CODONS.test(name)) {
    return name
      .split('/')
      .map((part) => ({ kind: 'codon', residue: part[0], codon: parseInt(part.slice(1)) }));
  }
  const substitution = SUBSTITUTION.exec(name);
  if (substitution) {
    const codon = Number(substitution[2]);
    return substitution[3].split('/').map((inserted) => ({
      kind: 'protein',
      edit: { first: codon, last: codon, inserted, stated: [[codon, substitution[1]]] },
    }));
  }
  const frameshift = FRAMESHIFT.exec(name);
  if (frameshift) return [{ kind: 'frameshift', residue: frameshift[1], codon: Number(frameshift[2]) }];
  const inFrame = IN_FRAME.exec(name);
  return inFrame ? [{ kind: 'protein', edit: inFrameEdit(inFrame) }] : [];
}

function categoryPatterns(name: string, row: Record<string, string>): VariantPattern[] {
  const region = (effect: CategoryEffect, reach = 0): VariantPattern[] =>
    row.chromosome && row.start && row.stop && row.reference_build === 'GRCh37'
      ? [
          {
            kind: 'region',
            chrom: row.chromosome,
            start: Number(row.start) - reach,
            end: Number(row.stop) + reach,
            effect,
          },
        ]
      : [];
  if (TANDEM_DUPLICATION.test(name))
    return row.start
      ? region('insertion', TANDEM_DUPLICATION_REACH)
      : [{ kind: 'gene', effect: 'duplication' }];
  if (REGION.test(name)) return region('any');
  const exon = EXONS.exec(name);
  if (!exon)
    return GENE_EFFECTS.filter(([words]) => words.test(name)).map(([, effect]) => ({ kind: 'gene', effect }));
  const [, first, last, other, word] = exon;
  const effect = EXON_EFFECTS[word];
  const losesWholeExons =
    effect === 'deletion' && (last || row.variant_types?.includes('inframe_deletion') === false);
  if (losesWholeExons) return [];
  const exons = Array.from(
    { length: Number(last ?? first) - Number(first) + 1 },
    (_, at) => Number(first) + at,
  );
  // Papers number some genes' exons on another transcript, so the coordinates count too.
  return [
    { kind: 'exons', exons: other ? [...exons, Number(other)] : exons, effect },
    ...(effect === 'any' ? region(effect) : []),
  ];
}

function allelePatterns(row: Record<string, string>): VariantPattern[] {
  const { chromosome: chrom, start, reference_bases: ref, variant_bases: alt, reference_build: build } = row;
  const isSubstitution =
    build === 'GRCh37' && /^[ACGT]+$/.test(ref) && /^[ACGT]+$/.test(alt) && ref.length === alt.length;
  return isSubstitution && chrom && start ? [{ kind: 'allele', chrom, pos: Number(start), ref, alt }] : [];
}

function fusionPatterns(name: string): VariantPattern[] {
  const [, ...genes] = NAMED_FUSION.exec(name) ?? [];
  const [five, three] = genes.map((gene) => (ANY_PARTNER.test(gene) ? null : gene));
  return genes.length > 0 ? [{ kind: 'fusion', genes: [five, three] }] : [];
}

/** The genes under which a row of the variant table is filed. Newer releases give a fusion as the row's gene. */
export function genesOf({ gene }: Record<string, string>): string[] {
  return gene.split('::').filter((symbol) => !ANY_PARTNER.test(symbol.toUpperCase()));
}

/** Reads a row of CIViC's variant table. Expression, methylation and the like give no pattern. */
export function patternsOf(row: Record<string, string>): VariantPattern[] {
  const spelled = row.variant
    .replace(/\s*\(.*\)/, '')
    .trim()
    .toUpperCase();
  const name = spelled.startsWith(`${row.gene} `) ? spelled.slice(row.gene.length + 1) : spelled;
  if (row.gene.includes('::')) return name === 'FUSION' ? fusionPatterns(row.gene.toUpperCase()) : [];
  if (name.includes('::')) return fusionPatterns(name);
  const wholeGene = WHOLE_GENE_PATTERNS.find(([words]) => words.test(name));
  if (wholeGene) return [wholeGene[1]];
  // The statement is about a genotype, which one variant does not tell.
  if (/ZYGO|BIALLELIC/.test(name)) return [];
  const categories = categoryPatterns(name, row);
  if (categories.length > 0) return categories;
  const protein = name.split(' OR ').flatMap(proteinPatterns);
  if (protein[0]?.kind === 'codon') return protein;
  const change = CDNA.exec(row.variant)?.[0];
  return [
    ...protein,
    ...(change ? [{ kind: 'cdna' as const, change }] : []),
    ...(/^RS\d+$/.test(name) ? [{ kind: 'rsid' as const, rsid: name.toLowerCase() }] : []),
    ...allelePatterns(row),
  ];
}

/** Whether a name speaks of the gene's being switched on, or off. */
export function directionOf(name: string): 'activated' | 'lost' | null {
  if (/^(loss|deletion|loh|underexpression)\b|inactivat|truncat|deleterious|methylation/i.test(name))
    return 'lost';
  return /amplification|fusion|::|activating|gain-of-function|overexpression/i.test(name)
    ? 'activated'
    : null;
}

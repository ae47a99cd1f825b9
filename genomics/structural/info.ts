import {
  type Caveat,
  CAVEAT_CODES,
  type GeneHit,
  type StructuralAnnotation,
  type StructuralVariant,
} from './annotation.js';

type Value = string | number | null;

interface InfoField {
  key: string;
  type: 'Integer' | 'Float' | 'String';
  description: string;
  value(sv: StructuralVariant, caveats: Caveat[]): Value;
}

const MAX_GENE_DETAILS = 10;

const RESERVED = /[%;=,&|\s]/;

const FIELDS: InfoField[] = [
  {
    key: 'SV_RANK',
    type: 'Integer',
    description: '1 benign, 2 likely benign, 3 uncertain, 4 likely pathogenic, 5 pathogenic',
    value: (sv) => sv.rank,
  },
  {
    key: 'SV_RANK_METHOD',
    type: 'String',
    description: "acmg_clingen (Riggs 2020) or varloom (Varloom's own rule)",
    value: (sv) => sv.rank_method,
  },
  { key: 'SV_SCORE', type: 'Float', description: 'The sum of the points', value: (sv) => sv.score },
  {
    key: 'SV_REASONS',
    type: 'String',
    description: 'The sections assessed. Format: Section|Points',
    value: (sv) =>
      list(sv.reasons, ({ section, points }) => (points === null ? null : `${section}|${points}`)),
  },
  {
    key: 'SV_WARNING',
    type: 'String',
    description: `Doubts about the call: ${CAVEAT_CODES.join(', ')}`,
    value: (_sv, caveats) => list(caveats, ({ code }) => code),
  },
  {
    key: 'SV_GENES',
    type: 'String',
    description: 'The genes hit, the most important first; at most 100',
    value: (sv) => list(sv.genes, ({ symbol }) => escaped(symbol)),
  },
  {
    key: 'SV_GENE_COUNT',
    type: 'Integer',
    description: 'How many genes are hit',
    value: (sv) => sv.gene_count,
  },
  {
    key: 'SV_GENE_EFFECTS',
    type: 'String',
    description: `The first ${MAX_GENE_DETAILS} genes. Format: SYMBOL|Feature|Consequence|Location|Coding_fraction|Frame|Haploinsufficiency|Triplosensitivity|pLI|LOEUF`,
    value: (sv) => list(sv.genes, geneEffect, MAX_GENE_DETAILS),
  },
  {
    key: 'SV_FUSIONS',
    type: 'String',
    description: 'Possible fusions. Format: Five_prime_gene|Three_prime_gene|Frame',
    value: (sv) =>
      list(
        sv.fusions,
        (fusion) =>
          `${escaped(fusion.five_prime_gene)}|${escaped(fusion.three_prime_gene)}|${fusion.frame ?? ''}`,
      ),
  },
  {
    key: 'SV_DOSAGE_REGIONS',
    type: 'String',
    description: "ClinGen's regions; at most 10. Format: ID|Haploinsufficiency|Triplosensitivity|Overlap",
    value: (sv) =>
      list(
        sv.dosage_regions,
        (region) =>
          `${escaped(region.id)}|${region.haploinsufficiency ?? ''}|${region.triplosensitivity ?? ''}|${region.overlap}`,
      ),
  },
  {
    key: 'SV_GNOMAD_AF',
    type: 'Float',
    description: 'Frequency of the closest match in gnomAD-SV',
    value: (sv) => sv.gnomad_af,
  },
  {
    key: 'SV_DGV_AF',
    type: 'Float',
    description: 'Share of samples with the closest match in DGV',
    value: (sv) => sv.dgv_af,
  },
  {
    key: 'SV_CLINVAR',
    type: 'String',
    description: 'Matches in ClinVar, the closest first; at most 10. Format: ID|Significance|Stars|Overlap',
    value: (sv) =>
      list(
        sv.clinvar,
        (match) =>
          `${escaped(match.id)}|${escaped(match.significance)}|${match.stars ?? ''}|${match.overlap ?? ''}`,
      ),
  },
  {
    key: 'SV_CLINVAR_COUNT',
    type: 'Integer',
    description: 'How many ClinVar records match',
    value: (sv) => sv.clinvar_count,
  },
  {
    key: 'SV_REGULATORY',
    type: 'String',
    description: 'Regulatory elements, promoters first; at most 10. Format: Type|ID|Start|End',
    value: (sv) =>
      list(sv.regulatory, ({ type, id, start, end }) => `${escaped(type)}|${escaped(id)}|${start}|${end}`),
  },
  {
    key: 'SV_REGULATORY_COUNT',
    type: 'Integer',
    description: 'How many regulatory elements are overlapped',
    value: (sv) => sv.regulatory_count,
  },
  {
    key: 'SV_EVENT',
    type: 'String',
    description: 'The same on both records of a breakend pair',
    value: (sv) => sv.event && escaped(sv.event),
  },
];

const SKIPPED: InfoField = {
  key: 'SV_SKIPPED',
  type: 'String',
  description: 'Why a structural allele was not annotated',
  value: () => null,
};

const ALL_FIELDS = [...FIELDS, SKIPPED];

export const STRUCTURAL_INFO_HEADERS: string[] = ALL_FIELDS.map(
  ({ key, type, description }) => `##INFO=<ID=${key},Number=A,Type=${type},Description="${description}">`,
);

/** The INFO entries of a record, given each ALT's annotation. Entries of a list are parted by `&`. */
export function structuralInfo(annotations: readonly (StructuralAnnotation | null)[]): string {
  let info = '';
  for (const field of ALL_FIELDS) {
    let values = '';
    let isKnown = false;
    for (let allele = 0; allele < annotations.length; allele++) {
      const value = valueOf(field, annotations[allele]);
      isKnown ||= value !== null;
      if (isKnown) values += values === '' ? `${'.,'.repeat(allele)}${value}` : `,${value ?? '.'}`;
    }
    if (isKnown) info += `${info === '' ? '' : ';'}${field.key}=${values}`;
  }
  return info;
}

function valueOf(field: InfoField, annotation: StructuralAnnotation | null): Value {
  if (annotation?.status === 'annotated') return field.value(annotation.sv, annotation.caveats);
  return field === SKIPPED && annotation ? annotation.code : null;
}

/** Null for an empty list. */
function list<Item>(items: Item[], format: (item: Item) => string | null, limit = Infinity): string | null {
  let text: string | null = null;
  for (let at = 0; at < items.length && at < limit; at++) {
    const entry = format(items[at]);
    if (entry !== null) text = text === null ? entry : `${text}&${entry}`;
  }
  return text;
}

function geneEffect(hit: GeneHit): string {
  return (
    `${escaped(hit.symbol)}|${escaped(hit.transcript)}|${hit.consequence}|${hit.location.replaceAll(' ', '_')}|` +
    `${hit.coding_fraction ?? ''}|${hit.frame ?? ''}|${hit.haploinsufficiency ?? ''}|` +
    `${hit.triplosensitivity ?? ''}|${hit.pli ?? ''}|${hit.loeuf ?? ''}`
  );
}

function escaped(text: string | null): string {
  if (text === null || !RESERVED.test(text)) return text ?? '';
  return Array.from(text.replaceAll(' ', '_'), (each) =>
    RESERVED.test(each) ? encodeURIComponent(each) : each,
  ).join('');
}

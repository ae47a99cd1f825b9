import { canonicalContigName } from '../../genomics/reference/assemblies.js';
import type { ClinvarClass } from '../../genomics/reference/layers/clinvar/record.js';
import type { Region, VariantFilter } from './filter.js';
import { allOf, anyOf, type Statement } from './statement.js';

const STRUCTURAL_ABSENT = `sv_type IS NOT NULL AND contains(sv, '"gnomad_status":"absent"')`;

export const FREQUENCY = `coalesce(gnomad_af, sv_gnomad_af, CASE WHEN ${STRUCTURAL_ABSENT} THEN 0 END)`;

/** DGV counts carriers, each with at least one allele of two. A small study's share says too little. */
const LEAST_DGV_FREQUENCY = `CASE WHEN sv_type IS NOT NULL AND contains(sv, '"source":"dgv"') THEN list_max([
    known.af / 2 FOR known IN from_json(sv -> 'population', '[{"source":"VARCHAR","af":"DOUBLE","reliable":"BOOLEAN"}]')
    IF known.source = 'dgv' AND known.reliable]) END`;

export const CLINVAR_PATHOGENIC = `(contains(clinvar_class, 'pathogenic') OR sv_clinvar_pathogenic)`;

/** A common variant that overlaps it by half lends its frequency, though it may spare the gene that is lost. */
const RANKED_PATHOGENIC = 'sv_rank >= 4';

/** ClinVar's joint classes answer to either of their halves. */
const JOINT_CLASSES: Partial<Record<ClinvarClass, ClinvarClass>> = {
  pathogenic: 'pathogenic_or_likely',
  likely_pathogenic: 'pathogenic_or_likely',
  benign: 'benign_or_likely',
  likely_benign: 'benign_or_likely',
};

const BOUNDS = {
  min_clinvar_stars: 'clinvar_stars >=',
  min_alphamissense: 'alphamissense >=',
  min_revel: 'revel >=',
  min_spliceai: 'spliceai >=',
  max_sift: 'sift_score <=',
  min_qual: 'qual >=',
  min_sv_rank: 'sv_rank >=',
  min_sv_length: 'sv_length >=',
} as const satisfies Partial<Record<keyof VariantFilter, string>>;

function inRegion(statement: Statement, { chrom, start, end }: Region): string {
  return allOf([
    `contig = ${statement.text(canonicalContigName(statement.table.assembly, chrom))}`,
    `pos <= ${statement.integer(end)}`,
    `coalesce(sv_end, pos + strlen(ref) - 1) >= ${statement.integer(start)}`,
  ]);
}

/** An unknown frequency is not a high one. */
function isRare(statement: Statement, filter: VariantFilter): string | undefined {
  const { max_af, max_homozygotes, keep_clinvar_pathogenic = true } = filter;
  if (max_af === undefined && max_homozygotes === undefined) return undefined;
  const rare = allOf([
    max_af !== undefined && `coalesce(${FREQUENCY}, 0) <= ${statement.number(max_af)}`,
    max_af !== undefined && `coalesce(${LEAST_DGV_FREQUENCY}, 0) <= ${statement.number(max_af)}`,
    max_homozygotes !== undefined &&
      `coalesce(gnomad_homozygotes, 0) <= ${statement.integer(max_homozygotes)}`,
  ]);
  return anyOf([rare, keep_clinvar_pathogenic && anyOf([CLINVAR_PATHOGENIC, RANKED_PATHOGENIC])]);
}

function inClinvar(statement: Statement, classes: ClinvarClass[]): string {
  const wanted = classes.flatMap((name) => [name, JOINT_CLASSES[name] ?? name]);
  const wantsPathogenic = wanted.includes('pathogenic_or_likely');
  return anyOf([statement.oneOf('clinvar_class', wanted), wantsPathogenic && 'sv_clinvar_pathogenic']);
}

/** The conditions that concern the allele itself, whoever carries it. */
export function siteCondition(statement: Statement, filter: VariantFilter): string {
  const { region, id, clinvar, pass_only, sv_type, annotated } = filter;
  const bounds = Object.entries(BOUNDS).map(([name, comparison]) => {
    const bound = filter[name as keyof typeof BOUNDS];
    return bound !== undefined && `${comparison} ${statement.number(bound)}`;
  });
  return allOf([
    region && anyOf(region.map((one) => inRegion(statement, one))),
    id && `list_has_any(string_split(id, ';'), ${statement.texts(id)})`,
    isRare(statement, filter),
    clinvar && inClinvar(statement, clinvar),
    pass_only && `coalesce(filter, 'PASS') = 'PASS'`,
    sv_type && statement.oneOf('sv_type', sv_type),
    annotated !== undefined && `not_annotated IS ${annotated ? '' : 'NOT'} NULL`,
    ...bounds,
  ]);
}

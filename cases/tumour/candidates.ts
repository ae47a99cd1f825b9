import type { Warning } from '../../common/warning.js';
import { geneRole } from '../../genomics/classification/amp/gene-role.js';
import { AMP_LEVELS } from '../../genomics/classification/amp/levels.js';
import { tumourMatcherOf } from '../../genomics/classification/amp/tumour-type.js';
import { AMP_TIERS, type AmpTier } from '../../genomics/classification/codes.js';
import type { AmpLevel, EnteredTumourType, Oncogenicity } from '../../genomics/classification/result.js';
import { describeVariant } from '../../genomics/classification/wording.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import type { CandidateRequest } from '../candidates/request.js';
import type { Case } from '../case.js';
import type { Lab } from '../lab.js';
import { type GermlineFinding, germlineFindings } from './germline.js';
import { tumourSamples } from './samples.js';
import { type TumourCall, tumourCalls } from './variants.js';

/** The warnings of a result that are about the variant, and not about the request. */
const NOTED_WARNINGS = [
  'test_rna',
  'model_labelled_marker',
  'reciprocal_fusion',
  'fusion_assumed',
  'evidence_not_installed',
];
/** Without a normal, a known pathogenic variant in this share of the reads may be inherited. */
const HETEROZYGOUS_FRACTION = 0.3;
const MOST_ONCOGENICITY_POINTS = 20;

export interface SomaticCandidate extends Pick<TumourCall, 'variant' | 'variant_data'> {
  score: number;
  /** The driver. */
  gene: string | null;
  name: string | null;
  /** Null where the rules cannot classify it. */
  tier: AmpTier | null;
  level: AmpLevel | null;
  oncogenicity: Omit<Oncogenicity, 'criteria'> | null;
  criteria_applied: string[];
  notes: Warning[];
}

export interface SomaticCandidates {
  candidates: SomaticCandidate[];
  total: number;
  tumour_type: EnteredTumourType | null;
  germline: GermlineFinding[] | null;
  warnings: Warning[];
}

export function tumourTextsOf({ tumour_type }: Case): string[] {
  return tumour_type === null ? [] : [tumour_type];
}

/** What the tumour type was taken for, and what the reader should know of that. */
export function understandTumourType(
  bundle: Bundle,
  texts: string[],
): { tumour_type: EnteredTumourType | null; warnings: Warning[] } {
  const { tumourType, warnings } = tumourMatcherOf(bundle).match(texts, []);
  const missing = {
    code: 'tumour_type_missing',
    message: 'No tumour type is given, so no variant can be Tier I. Give the case its tumour type.',
  };
  return { tumour_type: tumourType.entered, warnings: texts.length === 0 ? [missing] : warnings };
}

/** The tier decides, then the level, then oncogenicity, and last whether the gene is a cancer gene. */
function scoreOf(
  { tier, level, oncogenicity, variant }: Omit<SomaticCandidate, 'score'>,
  isInCancerGene: boolean,
): number {
  const points = oncogenicity?.points ?? (variant.sv && isInCancerGene ? MOST_ONCOGENICITY_POINTS / 4 : 0);
  const withinLevel =
    0.5 + 0.45 * Math.max(-1, Math.min(1, points / MOST_ONCOGENICITY_POINTS)) + (isInCancerGene ? 0.02 : 0);
  const withinTier =
    ((level === null ? 0 : AMP_LEVELS.length - AMP_LEVELS.indexOf(level)) + withinLevel) /
    (AMP_LEVELS.length + 1);
  const tiersBelow = AMP_TIERS.length - 1 - AMP_TIERS.indexOf(tier ?? 'Tier III');
  return Number(((tiersBelow + withinTier) / AMP_TIERS.length).toFixed(4));
}

function inheritanceNotes({ variant }: TumourCall, tumour: string | undefined): Warning[] {
  const fraction = tumour === undefined ? null : variant.genotypes[tumour].allele_fraction;
  const isSuspect =
    variant.clinvar?.classification.includes('pathogenic') && (fraction ?? 0) >= HETEROZYGOUS_FRACTION;
  const message =
    'With no normal sample, this may be a germline variant. Only a test of normal tissue can tell.';
  return isSuspect || variant.origin === 'likely_germline' ? [{ code: 'may_be_germline', message }] : [];
}

function candidateOf(bundle: Bundle, call: TumourCall, notes: Warning[]): SomaticCandidate {
  const { variant, variant_data, result, doubt } = call;
  const shown = doubt === null ? result : null;
  const gene = result?.variant_info.gene || variant.gene;
  const name = result && describeVariant(result.variant_info);
  const candidate = {
    gene,
    name: doubt === null ? name : null,
    tier: shown?.classification ?? (variant.sv ? ('Tier III' as const) : null),
    level: shown?.level ?? null,
    oncogenicity: shown?.oncogenicity
      ? { classification: shown.oncogenicity.classification, points: shown.oncogenicity.points }
      : null,
    criteria_applied: shown?.criteria_applied ?? [],
    notes: [
      ...(doubt && result
        ? [{ code: 'alteration_not_shown', message: `${doubt} ${name} would be ${result.classification}.` }]
        : []),
      ...call.warnings,
      ...(shown?.warnings.filter(({ code }) => NOTED_WARNINGS.includes(code)) ?? []),
      ...notes,
    ],
    variant_data,
    variant: variant.sv ? { ...variant, gene } : variant,
  };
  const { oncogene, suppressor } = geneRole(bundle, gene ?? '');
  return {
    score: scoreOf(candidate, result !== null && (oncogene || suppressor || result.findings.length > 0)),
    ...candidate,
  };
}

/** An intronic or upstream call was read only in case it is a known kind of driver. */
function isWorthListing({ variant, tier, notes }: SomaticCandidate): boolean {
  return (
    variant.sv !== null ||
    variant.impact !== 'MODIFIER' ||
    tier === 'Tier I' ||
    tier === 'Tier II' ||
    notes.length > 0
  );
}

/** Orders the tumour's own variants by tier and oncogenicity, and lists the pathogenic germline ones apart. */
export async function rankSomatic(
  lab: Lab,
  bundle: Bundle,
  { ofCase, filter, phenotype }: CandidateRequest,
  signal?: AbortSignal,
): Promise<SomaticCandidates> {
  const tumourTexts = phenotype ?? tumourTextsOf(ofCase);
  const { tumour, normal } = tumourSamples(ofCase, filter.sample);
  const { calls, total, warnings } = await tumourCalls(lab, bundle, { ofCase, filter, tumourTexts }, signal);
  const germline = await germlineFindings(lab, bundle, { ofCase, normal }, signal);
  const understood = understandTumourType(bundle, tumourTexts);
  const tooBroad = calls.flatMap(
    ({ result }) => result?.warnings.filter(({ code }) => code === 'tumour_type_too_broad') ?? [],
  );
  return {
    candidates: calls
      .map((call) => candidateOf(bundle, call, normal === null ? inheritanceNotes(call, tumour) : []))
      .filter(isWorthListing)
      .sort((first, second) => second.score - first.score),
    total,
    tumour_type: understood.tumour_type,
    germline: germline.findings,
    warnings: [
      ...understood.warnings,
      ...tooBroad,
      ...roleWarnings(ofCase, tumour),
      ...warnings,
      ...germline.warnings,
    ],
  };
}

export function roleWarnings({ ofJob, jobs }: Case, tumour: string | undefined): Warning[] {
  const message =
    "The file does not say which sample is the tumour, so every sample's variants are taken. Link the job to a somatic case, with each sample's role.";
  return ofJob && tumour === undefined && jobs[0].job.samples.length > 1
    ? [{ code: 'tumour_sample_unknown', message }]
    : [];
}

import { genesLayer } from '../../genomics/reference/layers/genes/index.js';
import type { Criterion } from '../../genomics/classification/result.js';
import { type Effect, genesOf, parseEffects } from '../../genomics/rows/effects.js';
import type { StoredRow } from '../../genomics/rows/row.js';
import {
  type ClassifiedVerdict,
  isStructural,
  type Review,
  type StructuralVerdict,
  type Verdict,
} from '../../storage/reviews/verdict.js';
import type { Case } from '../case.js';
import { reviewsInForce, signersOf } from '../reviews/signers.js';
import { structuralReviewOf } from '../reviews/structural-view.js';
import { somaticDetails } from '../tumour/report.js';
import type { DraftContext, Located } from './locate.js';
import { annotationSources } from './methods.js';
import type { Finding, ReportedCriterion, SmallFinding, SourceRelease, SvFinding } from './report.js';
import { interpretationOf, smallVariantName, structuralName } from './wording.js';

const LAYERS_OF_A_RANK = [
  'transcripts',
  'dosage',
  'constraint',
  'gnomad_sv',
  'dgv',
  'clinvar_sv',
  'regulatory',
];

export interface FindingContext extends DraftContext {
  markersApproved: boolean;
}

type Shared = ReturnType<typeof sharedPart>;
type Own<Kind> = Omit<Kind, keyof Shared | 'gene_id' | 'interpretation'>;

function sharedPart(verdict: Verdict, history: readonly Review[], { calls }: Located) {
  const reviews = reviewsInForce(history);
  return {
    finding_id: verdict.id,
    section: verdict.section ?? 'primary',
    job_id: verdict.job_id,
    case_id: verdict.case_id,
    classification: verdict.classification,
    ...calls,
    listed_for: null,
    reporting_condition: null,
    interpretation_by: verdict.interpretation?.author ?? null,
    interpretation_is_draft: verdict.interpretation?.is_draft ?? false,
    status: verdict.status as Finding['status'],
    reviewer: verdict.reviewer,
    reviewed_at: verdict.reviewed_at.toISOString(),
    comment: reviews.findLast(({ comment }) => comment !== null)?.comment ?? null,
    reviewers: reviews.map(({ reviewer, comment, classification, reviewed_at }) => ({
      ...{ reviewer, comment, classification: classification! },
      reviewed_at: reviewed_at.toISOString(),
    })),
    signers: signersOf(history),
  };
}

function distinct(sources: SourceRelease[]): SourceRelease[] {
  return [...new Map(sources.map(({ name, release }) => [`${name} ${release}`, { name, release }])).values()];
}

function reported({ code, strength, source, reason }: Criterion): ReportedCriterion {
  return { code, strength, source, reason };
}

function smallPart(
  { ofCase, markersApproved }: FindingContext,
  { classification_id, classification_type, allele, result }: ClassifiedVerdict,
): Own<SmallFinding> {
  const { variant_info, condition, criteria, evidence, evidence_summary, model } = result;
  const { normalized, gene, transcript, consequence, hgvsc, hgvsp, alteration } = variant_info;
  return {
    ...{ classification_id, classification_type, name: smallVariantName(variant_info) },
    ...(allele ? normalized : { chrom: null, pos: null, ref: null, alt: null }),
    ...{
      gene: gene || null,
      genes: alteration?.genes ?? (gene ? [gene] : []),
      transcript,
      consequence,
      hgvsc,
      hgvsp,
    },
    condition: condition && { name: condition.name, id: condition.id, inheritance: condition.inheritance },
    criteria: criteria.filter(({ state }) => state === 'met').map(reported),
    criteria_removed: criteria
      .filter(({ state, source }) => state !== 'met' && source === 'reviewer')
      .map(reported),
    ...{ evidence_summary, model },
    somatic: result.classification_type === 'amp' ? somaticDetails(result, ofCase, markersApproved) : null,
    sources: distinct(evidence.map(({ source, release }) => ({ name: source, release }))),
  };
}

/** A gene that is only grazed counts where no gene is harmed, since the verdict can rest on nothing else. */
function affectedGenes(effects: Effect[]): string[] {
  const harmed = genesOf(effects.filter(({ impact }) => impact !== 'MODIFIER'));
  return harmed.length > 0 ? harmed : genesOf(effects);
}

function structuralPart(ofCase: Case, verdict: StructuralVerdict, row: StoredRow | null): Own<SvFinding> {
  const { revision, class: signed, reason, engine, format_version } = structuralReviewOf(verdict, verdict);
  const { sv, record } = verdict.result;
  const { chrom = null, pos = null, ref = null, alt = null, gene = null } = row ?? {};
  const genes = row
    ? affectedGenes(parseEffects(row.effects))
    : (sv?.genes.map(({ symbol }) => symbol) ?? []);
  const job = ofCase.jobs.find(({ job }) => job.id === verdict.job_id)?.job;
  return {
    classification_type: 'sv',
    name: sv ? structuralName(chrom ?? verdict.contig, sv, genes) : record!,
    ...{ chrom, pos, ref, alt, gene: gene ?? genes.at(0) ?? null, genes, sv },
    consequence: row?.consequence?.split('&') ?? [],
    condition: verdict.condition
      ? { name: verdict.condition, id: verdict.condition, inheritance: null }
      : null,
    ...{ revision, class: signed, reason, engine, format_version },
    sources: distinct(
      job && sv ? annotationSources(job).filter(({ layer }) => LAYERS_OF_A_RANK.includes(layer)) : [],
    ),
  };
}

/** A verdict as a report would print it, before its section is settled. */
export function findingOf(
  context: FindingContext,
  verdict: Verdict,
  history: readonly Review[],
  located: Located,
): Finding {
  const { ofCase, bundle } = context;
  const own = isStructural(verdict)
    ? structuralPart(ofCase, verdict, located.row)
    : smallPart(context, verdict);
  const gene_id = (own.gene && bundle?.layer(genesLayer)?.get(own.gene)?.hgncId) ?? null;
  const finding = { ...sharedPart(verdict, history, located), ...own, gene_id, interpretation: '' };
  return { ...finding, interpretation: verdict.interpretation?.text ?? interpretationOf(finding) };
}

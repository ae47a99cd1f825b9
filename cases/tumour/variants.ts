import { setImmediate } from 'node:timers/promises';
import { isInputProblem } from '../../common/problem.js';
import type { Warning } from '../../common/warning.js';
import type { LaboratoryKnowledge } from '../../genomics/classification/amp/biomarkers.js';
import { geneRole } from '../../genomics/classification/amp/gene-role.js';
import { patternsOfGene, structuralDrivers } from '../../genomics/classification/amp/structural-drivers.js';
import { classifyVariant } from '../../genomics/classification/classify.js';
import {
  type ClassificationRequest,
  classificationRequestSchema,
} from '../../genomics/classification/request.js';
import type { AmpResult } from '../../genomics/classification/result.js';
import { plural } from '../../genomics/classification/wording.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { type Effect, genesOf, parseEffects } from '../../genomics/rows/effects.js';
import type { StoredRow } from '../../genomics/rows/row.js';
import { alleleOf } from '../../storage/variant-tables/alleles.js';
import type { VariantFilter } from '../../storage/variant-tables/filter.js';
import type { Statement } from '../../storage/variant-tables/statement.js';
import { type EffectGroup, readEffectGroups } from '../../storage/variant-tables/tumour-rows.js';
import { MOST_CLASSIFIED } from '../candidates/request.js';
import type { Case } from '../case.js';
import { type CaseRow, queryCase, readCaseRows } from '../case-table.js';
import type { Lab } from '../lab.js';
import { type Joining, joiningOf } from './joined-allele.js';
import { laboratoryKnowledge } from './knowledge.js';
import { dosageOf, tumourNames, tumourSamples } from './samples.js';

/** Calls in cancer genes are all classified, up to this many. */
const MOST_IN_CANCER_GENES = 5000;

type VariantData = ClassificationRequest['variant_data'];

/** One of the tumour's own variants, or one alteration that a structural call makes. */
export interface TumourCall {
  variant: CaseRow;
  /** What to send to classify it. Null for a structural call that alters no cancer gene. */
  variant_data: VariantData | null;
  /** Null where there is nothing that the rules can classify. */
  result: AmpResult | null;
  /** Why a structural call does not show the alteration that `result` is about. */
  doubt: string | null;
  warnings: Warning[];
}

export interface TumourCalls {
  calls: TumourCall[];
  /** How many rows were worth a look. */
  total: number;
  warnings: Warning[];
}

interface Context {
  bundle: Bundle;
  laboratory: LaboratoryKnowledge;
  tumourTexts: string[];
}

const HARMFUL = ['HIGH', 'MODERATE'];
const BEFORE_CODING = ['upstream_gene_variant', '5_prime_UTR_variant'];

/** 2 for what may be a known driver, 1 for any other change of a gene's product, and 0 for the rest. */
function priorityOf(
  { bundle, laboratory }: Context,
  { gene, impact, terms }: Effect,
  structural: boolean,
): number {
  if (gene === null) return 0;
  const patterns = patternsOfGene(bundle, laboratory.biomarkers, gene);
  const mayHarm = HARMFUL.includes(impact) || terms.some((term) => term.startsWith('splice_'));
  const { oncogene, suppressor } = geneRole(bundle, gene);
  if ((mayHarm || structural) && (patterns.length > 0 || oncogene || suppressor)) return 2;
  if (terms.some((term) => BEFORE_CODING.includes(term)) && patterns.some(({ kind }) => kind === 'promoter'))
    return 2;
  if (
    terms.includes('intron_variant') &&
    patterns.some((each) => each.kind === 'exons' && each.effect === 'skipping')
  )
    return 2;
  return Number(mayHarm);
}

function shortlistOf(context: Context, groups: EffectGroup[], withFiltered: boolean) {
  const idsOf = (priority: number, passes: boolean) =>
    ranked
      .filter((group) => group.priority === priority && (withFiltered ? passes : group.passes === passes))
      .flatMap(({ rowIds }) => rowIds);
  const ranked = groups.map((group) => ({
    ...group,
    priority: Math.max(0, ...group.effects.map((effect) => priorityOf(context, effect, group.structural))),
  }));
  const [likely, others, filtered] = [idsOf(2, true), idsOf(1, true), idsOf(2, false).length];
  const unread = likely.length - MOST_IN_CANCER_GENES;
  const warnings: Warning[] = [];
  if (unread > 0) {
    const message = `The tumour has so many calls in cancer genes that ${unread} were not classified, so a driver may be missing.`;
    warnings.push({ code: 'tumour_calls_unread', message, count: unread });
  }
  if (filtered > 0) {
    const message = `The caller's filters set aside ${plural(filtered, 'call')} in cancer genes. The candidates include them with pass_only=false.`;
    warnings.push({ code: 'filtered_calls_left_out', message, count: filtered });
  }
  const rowIds = [
    ...likely.slice(0, MOST_IN_CANCER_GENES),
    ...others.slice(0, Math.max(0, MOST_CLASSIFIED - likely.length)),
  ];
  return { rowIds, total: likely.length + others.length, warnings };
}

function tierOf({ bundle, laboratory, tumourTexts }: Context, variant_data: unknown): AmpResult | null {
  const body = {
    variant_data,
    classification_type: 'amp',
    assembly: bundle.assembly,
    phenotype_terms: tumourTexts,
  };
  const request = classificationRequestSchema.safeParse(body);
  try {
    return request.success ? (classifyVariant(bundle, request.data, { laboratory }) as AmpResult) : null;
  } catch (error) {
    if (isInputProblem(error)) return null;
    throw error;
  }
}

function smallCall(context: Context, variant: CaseRow, joining: Joining | null): TumourCall {
  const { chrom, pos, ref, alt } = variant;
  const variant_data = (joining?.allele ?? { chrom, pos, ref, alt }) as VariantData;
  return {
    variant,
    variant_data,
    result: tierOf(context, variant_data),
    doubt: null,
    warnings: joining ? [joining.warning] : [],
  };
}

/** A call for each alteration with evidence, or else one for the row. */
function structuralCalls(
  context: Context,
  stored: StoredRow,
  variant: CaseRow,
  tumour: string | undefined,
): TumourCall[] {
  const dosage = dosageOf(variant, tumour === undefined ? null : variant.genotypes[tumour]);
  const call = { sv: variant.sv!, genes: genesOf(parseEffects(stored.effects)), dosage };
  const calls = structuralDrivers(context.bundle, context.laboratory.biomarkers, call)
    .map(({ data, doubt }) => ({
      variant,
      variant_data: data,
      result: tierOf(context, data),
      doubt,
      warnings: [],
    }))
    .sort((a, b) => (b.result?.findings.length ?? 0) - (a.result?.findings.length ?? 0));
  const tiered = calls.filter(
    ({ result, doubt }) => doubt === null && result && result.classification !== 'Tier III',
  );
  if (tiered.length > 0) return tiered;
  return [calls[0] ?? { variant, variant_data: null, result: null, doubt: null, warnings: [] }];
}

async function readShortlist(statement: Statement, ofCase: Case, context: Context, filter: VariantFilter) {
  const { tumour, normal } = tumourSamples(ofCase, filter.sample);
  const groups = await readEffectGroups(
    statement,
    { filter: { ...filter, sample: tumour }, normal },
    MOST_IN_CANCER_GENES,
  );
  const { rowIds, ...counted } = shortlistOf(context, groups, filter.pass_only === false);
  const rows = [];
  for (const { stored, variant } of await readCaseRows(ofCase, statement, rowIds)) {
    const joining =
      variant.joint_effects &&
      (await joiningOf(statement, context.bundle, alleleOf(stored)!, tumourNames(ofCase, tumour)));
    rows.push({ stored, variant, joining });
  }
  return { rows, tumour, ...counted };
}

/** The same for the two ends of a fusion, for the calls of one joined allele, and for two callers' spellings. */
function keyOf({ result, variant, doubt }: TumourCall): string {
  return JSON.stringify(
    result
      ? [result.variant_info.normalized, doubt]
      : (variant.sv?.event ?? [variant.job_id, variant.row_id]),
  );
}

/** Classifies, by the rules alone, those of the tumour's own variants that may matter. */
export async function tumourCalls(
  lab: Lab,
  bundle: Bundle,
  { ofCase, filter, tumourTexts }: { ofCase: Case; filter: VariantFilter; tumourTexts: string[] },
  signal?: AbortSignal,
): Promise<TumourCalls> {
  const context = { bundle, tumourTexts, laboratory: await laboratoryKnowledge(lab, ofCase.accountId) };
  const { rows, tumour, total, warnings } = await queryCase(
    lab,
    ofCase,
    (table) => readShortlist(table, ofCase, context, filter),
    signal,
  );
  const calls = new Map<string, TumourCall>();
  for (const { stored, variant, joining } of rows) {
    const structural = variant.sv ? structuralCalls(context, stored, variant, tumour) : [];
    // A long insertion or deletion has both annotations, and is read as a sequence change unless it is a proven alteration.
    const isSmall =
      !variant.sv ||
      (variant.gnomad_status !== null && !structural.some(({ result, doubt }) => result && !doubt));
    for (const call of isSmall ? [smallCall(context, variant, joining)] : structural)
      if (!calls.has(keyOf(call))) calls.set(keyOf(call), call);
    await setImmediate(undefined, { signal });
  }
  return { calls: [...calls.values()], total, warnings };
}

import { Problem } from '../../common/problem.js';
import { distinctWarnings, type Warning } from '../../common/warning.js';
import {
  judgeTherapies,
  type Therapy,
  type TumourVariant,
} from '../../genomics/classification/amp/therapies.js';
import { alleleKey } from '../../storage/variant-tables/alleles.js';
import type { AmpResult, EnteredTumourType } from '../../genomics/classification/result.js';
import { describeVariant } from '../../genomics/classification/wording.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { isStructural, type Verdict } from '../../storage/reviews/verdict.js';
import { type Case, currentJobs } from '../case.js';
import { bundleOfCase } from '../job-table.js';
import type { Lab } from '../lab.js';
import { standing, verdictsOf } from '../reviews/verdicts.js';
import { mutationalBurden } from './burden.js';
import { roleWarnings, tumourTextsOf, understandTumourType } from './candidates.js';
import type { Burden } from './report-parts.js';
import { tumourSamples } from './samples.js';
import { tumourCalls } from './variants.js';

const MAX_AF = 0.01;

export interface TumourTherapies {
  therapies: Therapy[];
  tumour_type: EnteredTumourType | null;
  /** The variants that were weighed, and whether a reviewer has signed each. */
  variants: { name: string; tier: AmpResult['classification']; signed: boolean }[];
  mutational_burden: Burden;
  warnings: Warning[];
}

function identityOf({ variant_info }: AmpResult): string {
  const { chrom, ...allele } = variant_info.normalized;
  return alleleKey({ contig: chrom, ...allele });
}

/** Such as "EGFR p.Thr790Met" or "ERBB2 amplification". */
export function tumourVariantOf(result: AmpResult): TumourVariant {
  const { gene, hgvsp, alteration } = result.variant_info;
  const protein = !alteration && hgvsp?.slice(hgvsp.indexOf(':') + 1);
  return {
    name: protein && protein !== 'p.?' ? `${gene} ${protein}` : describeVariant(result.variant_info),
    result,
  };
}

export function tiersOf(verdicts: readonly Verdict[]): AmpResult[] {
  return verdicts.flatMap((verdict) =>
    !isStructural(verdict) && verdict.result.classification_type === 'amp' ? verdict.result : [],
  );
}

/** The rules' results on the tumour's variants on which nobody has given a verdict, or withdrawn one. */
export async function unsignedResults(
  lab: Lab,
  bundle: Bundle,
  { ofCase, verdicts }: { ofCase: Case; verdicts: readonly Verdict[] },
  signal?: AbortSignal,
): Promise<{ results: AmpResult[]; warnings: Warning[] }> {
  if (currentJobs(ofCase).length === 0) return { results: [], warnings: [] };
  const request = { ofCase, filter: { max_af: MAX_AF }, tumourTexts: tumourTextsOf(ofCase) };
  const { calls, warnings } = await tumourCalls(lab, bundle, request, signal);
  const judged = new Set(tiersOf(verdicts).map(identityOf));
  const results = calls.flatMap(({ result, doubt }) =>
    result && doubt === null && !judged.has(identityOf(result)) ? result : [],
  );
  return { results, warnings };
}

/** Judges each therapy on all the tumour's variants. A signed verdict takes the place of the rules' answer. This is work for a worker. */
export async function therapiesOf(
  lab: Lab,
  { ofCase }: { ofCase: Case },
  signal?: AbortSignal,
): Promise<TumourTherapies> {
  if (ofCase.type !== 'somatic')
    throw new Problem('conflict', 'Therapies are judged only for a tumour. Make this a somatic case.');
  const bundle = await bundleOfCase(lab, ofCase);
  if (!bundle)
    throw new Problem(
      'reference_not_installed',
      'Judging therapies needs reference data. The operator can run "varloom data install".',
    );
  const verdicts = await verdictsOf(lab, ofCase);
  const signed = tiersOf(standing(verdicts));
  const unsigned = await unsignedResults(lab, bundle, { ofCase, verdicts }, signal);
  const weighed = [...signed, ...unsigned.results].filter(
    ({ findings, partial_profiles = [] }) => findings.length + partial_profiles.length > 0,
  );
  const understood = understandTumourType(bundle, tumourTextsOf(ofCase));
  const noted = weighed.flatMap(({ warnings }) =>
    warnings.filter(({ code }) => code === 'fusion_assumed' || code === 'tumour_type_too_broad'),
  );
  return {
    therapies: judgeTherapies(weighed.map(tumourVariantOf)),
    tumour_type: understood.tumour_type,
    variants: weighed.map((result) => ({
      name: tumourVariantOf(result).name,
      tier: result.classification,
      signed: signed.includes(result),
    })),
    mutational_burden: await mutationalBurden(lab, bundle, ofCase, signal),
    warnings: [
      ...understood.warnings,
      ...dataWarnings(bundle, ofCase),
      ...roleWarnings(ofCase, tumourSamples(ofCase).tumour),
      ...unsigned.warnings,
      ...distinctWarnings(noted),
    ],
  };
}

/** An empty table must not be taken for "no therapy". */
function dataWarnings(bundle: Bundle, ofCase: Case): Warning[] {
  const isAnnotated = currentJobs(ofCase).some(
    ({ job }) => job.options.snv_annotation || job.options.sv_annotation,
  );
  return [
    ...(isAnnotated
      ? []
      : [
          {
            code: 'no_tumour_data',
            message: 'The case has no annotated variants yet, so only signed findings were weighed.',
          },
        ]),
    ...(bundle.release('civic') === null
      ? [
          {
            code: 'evidence_not_installed',
            message: 'CIViC is not installed, so its evidence on therapies is missing.',
          },
        ]
      : []),
  ];
}

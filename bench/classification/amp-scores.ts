import { asProblem } from '../../common/problem.js';
import { combine } from '../../genomics/classification/combine.js';
import type { AmpEvidence } from '../../genomics/classification/amp/types.js';
import { gatherEvidence } from '../../genomics/classification/gather.js';
import { judge } from '../../genomics/classification/judge.js';
import { classificationRequestSchema } from '../../genomics/classification/request.js';
import type { AmpResult } from '../../genomics/classification/result.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { type Coordinates, parseJoinedCoordinates } from '../../genomics/variant/variant-data.js';
import { isInReference, readTruth, type Row } from './truth.js';

interface Case {
  name: string;
  variant: Coordinates | null;
  tumourType: string | null;
}

export interface AmpScores {
  /** Each distinct variant and tumour type. */
  calls: { name: string; tumourType: string | null; tier: AmpResult['classification'] }[];
  refused: string[];
}

/** CIViC's assertions are the answers, so the tier is drawn from its evidence items alone. */
function tierOf(bundle: Bundle, { variant, tumourType }: Case): AmpResult['classification'] {
  const request = classificationRequestSchema.parse({
    variant_data: variant,
    classification_type: 'amp',
    phenotype_terms: tumourType ? [tumourType] : [],
    use_clinvar_assertion: false,
  });
  const evidence = gatherEvidence(bundle, request) as AmpEvidence;
  const isEvidenceItem = (id: string) => !id.startsWith('civic:AID');
  const findings = evidence.findings.filter(({ evidence_id }) => isEvidenceItem(evidence_id));
  return (
    combine(
      judge({
        ...evidence,
        findings,
        oncogenicIds: evidence.oncogenicIds.filter(isEvidenceItem),
        establishedIds: evidence.establishedIds.filter(isEvidenceItem),
      }),
    ) as AmpResult
  ).classification;
}

function score(bundle: Bundle, cases: Case[]): AmpScores {
  const scores: AmpScores = { calls: [], refused: [] };
  const inReference = cases.filter(({ variant }) => variant && isInReference(bundle, variant));
  for (const each of new Map(
    inReference.map((one) => [JSON.stringify([one.variant, one.tumourType]), one]),
  ).values()) {
    try {
      scores.calls.push({ name: each.name, tumourType: each.tumourType, tier: tierOf(bundle, each) });
    } catch (error) {
      if (!asProblem(error)) throw error;
      scores.refused.push(`${each.name}: ${(error as Error).message}`);
    }
  }
  return scores;
}

/** The almanac writes an insertion or deletion without its anchor base. */
function almanacCase({ genome }: Bundle, row: Row): Case {
  const contig = genome.contig(row.chrom);
  const found = { name: row.key, tumourType: row.disease };
  if (!contig || !row.ref || !row.alt) return { ...found, variant: null };
  const pos = Number(row.start_grch37) - (row.alt === '-' ? 1 : 0);
  const anchor = row.ref === '-' || row.alt === '-' ? genome.bases(contig, pos, pos) : '';
  const [ref, alt] = [row.ref, row.alt].map((bases) => anchor + bases.replace('-', ''));
  return { ...found, variant: { chrom: row.chrom, pos, ref, alt } };
}

/** The truth sets are on GRCh37, and hold no Tier III or IV, so these measure sensitivity only. */
export async function scoreAmp(
  bundle: Bundle,
): Promise<Record<'civicTierI' | 'almanacApproved' | 'almanacOther' | 'cancervar', AmpScores>> {
  const assertions = (await readTruth('amp/civic_assertions.tsv')).filter((row) =>
    row.amp_category.startsWith('Tier I '),
  );
  const almanac = (await readTruth('amp/moalmanac.tsv')).filter(
    (row) => row.feature_type === 'Somatic Variant',
  );
  const isApproved = (row: Row) => ['FDA-Approved', 'Guideline'].includes(row.evidence_level);
  const caseOf = (row: Row) => `${row.key} ${row.disease}`;
  const approved = new Set(almanac.filter(isApproved).map(caseOf));
  const cancervar = await readTruth('amp/cancervar_fda_example.tsv');
  return {
    civicTierI: score(
      bundle,
      assertions.map((row) => ({
        name: row.molecular_profile,
        variant: parseJoinedCoordinates(row.vcf_grch37),
        tumourType: row.disease,
      })),
    ),
    almanacApproved: score(
      bundle,
      almanac.filter(isApproved).map((row) => almanacCase(bundle, row)),
    ),
    almanacOther: score(
      bundle,
      almanac.filter((row) => !approved.has(caseOf(row))).map((row) => almanacCase(bundle, row)),
    ),
    cancervar: score(
      bundle,
      cancervar.map((row) => ({
        name: row.aa_change,
        variant: parseJoinedCoordinates(row.key),
        tumourType: null,
      })),
    ),
  };
}

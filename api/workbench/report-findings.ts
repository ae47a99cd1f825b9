import { ACMG_CLASSES, AMP_TIERS } from '../../genomics/classification/codes.js';
import { type Effect, genesOf, parseEffects } from '../../genomics/rows/effects.js';
import type { VariantRow } from '../../genomics/rows/row.js';
import type { Job } from '../../storage/jobs/job.js';
import { alleleKey, alleleOf, findAlleles } from '../../storage/variant-tables/alleles.js';
import { readRows } from '../../storage/variant-tables/page.js';
import { type StoredRow, variantRow } from '../../storage/variant-tables/stored-row.js';
import { standing } from '../../cases/reviews/verdicts.js';
import {
  type ClassifiedVerdict as SignedVerdict,
  isClassified,
  isStructural,
  type StructuralVerdict as SvVerdict,
} from '../../storage/reviews/verdict.js';
import { VerdictStore } from '../../storage/reviews/verdict-store.js';
import { type Context, queryTable } from '../variants/job-table.js';
import type { ReportFinding, SmallFinding, SvFinding } from './report-schema.js';
import { verdictView } from './schemas.js';
import { svVerdictView } from '../reviews/structural-schemas.js';

const BY_GRAVITY: readonly string[] = [...ACMG_CLASSES.toReversed(), ...AMP_TIERS];

function smallFinding(verdict: SignedVerdict, row: VariantRow | undefined): SmallFinding {
  const { variant_info, condition, criteria, evidence_summary, model } = verdict.result;
  const { normalized, gene, transcript, consequence, hgvsc, hgvsp } = variant_info;
  return {
    ...verdictView(verdict),
    ...normalized,
    ...{ gene: gene || null, transcript, consequence, hgvsc, hgvsp },
    condition: condition && { name: condition.name, id: condition.id, inheritance: condition.inheritance },
    criteria: criteria
      .filter(({ state }) => state === 'met')
      .map(({ code, strength, source, reason }) => ({ code, strength, source, reason })),
    evidence_summary,
    model,
    row_id: row?.row_id ?? null,
    filter: row?.filter ?? null,
    low_confidence: row?.low_confidence ?? null,
    genotypes: row?.genotypes ?? null,
    reporting_condition: null,
  };
}

/** A gene that is only grazed counts where no gene is harmed, since the verdict can rest on nothing else. */
function affectedGenes(effects: Effect[]): string[] {
  const harmed = genesOf(effects.filter(({ impact }) => impact !== 'MODIFIER'));
  return harmed.length > 0 ? harmed : genesOf(effects);
}

function svFinding(verdict: SvVerdict, row: VariantRow, effects: Effect[]): SvFinding {
  const { chrom, pos, ref, alt, filter, low_confidence, gene, consequence, genotypes } = row;
  return {
    classification_type: 'sv',
    ...svVerdictView(verdict),
    ...{ chrom: chrom!, pos: pos!, ref: ref!, alt: alt!, filter, low_confidence, gene, genotypes },
    genes: affectedGenes(effects),
    consequence: consequence ?? [],
    sv: verdict.result.sv!,
    reporting_condition: null,
  };
}

/** All that reviewers have signed for the job, the gravest first, with the calls of these samples. */
export async function readFindings(
  context: Context,
  job: Job,
  samples: readonly string[],
): Promise<ReportFinding[]> {
  const { database } = context.services;
  const signed = standing(await new VerdictStore(database).ofJobs([job.id]));
  const small = signed.filter(isClassified).reverse();
  const structural = signed.filter(isStructural);
  const findings = await queryTable(context, job, async (statement): Promise<ReportFinding[]> => {
    const places = statement.table.samples.flatMap((name, place) => (samples.includes(name) ? place : []));
    const shown = (row: StoredRow): VariantRow => variantRow(row, statement.table, places);
    const found = await readRows(
      statement,
      await findAlleles(
        statement,
        small.map(({ allele }) => allele!),
      ),
    );
    const rows = new Map(found.map((row) => [alleleKey(alleleOf(row)!), shown(row)]));
    const svRows = await readRows(
      statement,
      structural.map(({ row_id }) => row_id),
    );
    return [
      ...small.map((verdict) => smallFinding(verdict, rows.get(alleleKey(verdict.allele!)))),
      ...structural.map((verdict, index) =>
        svFinding(verdict, shown(svRows[index]), parseEffects(svRows[index].effects)),
      ),
    ];
  });
  return findings.sort(
    (first, second) => BY_GRAVITY.indexOf(first.classification) - BY_GRAVITY.indexOf(second.classification),
  );
}

import type { Job } from '../../storage/jobs/job.js';
import type { KeyCells } from '../../storage/allele-index/keys.js';
import { KnowledgeStore } from '../../storage/reviews/knowledge-store.js';
import { VerdictStore } from '../../storage/reviews/verdict-store.js';
import { alleleKey, isSameEvent, smallAlleleOf } from '../../storage/variant-tables/alleles.js';
import type { VariantRow } from '../../genomics/rows/row.js';
import { aligningBundle } from '../allele-index/upkeep.js';
import type { Lab } from '../lab.js';

/** The laboratory's latest class for a variant. */
export interface LabVerdict {
  classification: string;
  reviewed_at: string | null;
  imported: boolean;
  /** Another of its verdicts is on another side of uncertain. */
  conflicting: boolean;
}

export function sideOf(classification: string): string {
  return /pathogenic|benign|uncertain/i.exec(classification)?.[0].toLowerCase() ?? classification;
}

export async function labVerdicts(
  lab: Lab,
  jobs: readonly Job[],
  rows: readonly Pick<VariantRow, 'sv'>[],
  cells: readonly KeyCells[],
): Promise<(LabVerdict | null)[]> {
  if (jobs.length === 0) return [];
  const [{ accountId, options }] = jobs;
  const bundle = await aligningBundle(lab, jobs);
  const alleles = cells.map((row) => smallAlleleOf(row, bundle));
  const known = await new KnowledgeStore(lab.database, accountId).near(
    options.assembly,
    alleles.filter((allele) => allele !== null),
  );
  const latest = new Map(known.toReversed().map((verdict) => [alleleKey(verdict), verdict]));
  const events = rows.flatMap(({ sv }, at) => (sv ? { contig: cells[at].contig!, sv } : []));
  const structural = await new VerdictStore(lab.database).nearEvents(accountId, options.assembly, events);
  return rows.map(({ sv }, at) => {
    const small = alleles[at] && latest.get(alleleKey(alleles[at]));
    const same = structural.filter(
      ({ contig, result }) =>
        sv && isSameEvent(options.assembly, { contig: cells[at].contig!, sv }, { contig, sv: result.sv! }),
    );
    const verdict = small ?? same.at(0);
    if (!verdict) return null;
    return {
      classification: verdict.classification,
      reviewed_at: verdict.reviewed_at?.toISOString() ?? null,
      imported: small?.imported ?? false,
      conflicting:
        small?.conflicting ?? new Set(same.map(({ classification }) => sideOf(classification))).size > 1,
    };
  });
}

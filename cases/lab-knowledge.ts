import type { Bundle } from '../genomics/reference/bundle.js';
import type { VariantRow } from '../genomics/rows/row.js';
import { type KeyCells, keyCellsOf } from '../storage/allele-index/keys.js';
import { type InHouse, inHouseCounts, type RowOwner } from './allele-index/in-house.js';
import type { Lab } from './lab.js';
import { type LabVerdict, labVerdicts } from './verdicts/on-rows.js';

export interface LabKnowledge {
  in_house: InHouse | null;
  lab_verdict: LabVerdict | null;
}

/** Adds to each row what the laboratory itself knows of its variant. `cells` has the stored cells of the same rows. */
export async function withLabKnowledge<Row extends Pick<VariantRow, 'sv'>>(
  lab: Lab,
  owner: RowOwner,
  rows: readonly Row[],
  cells: readonly KeyCells[],
  signal?: AbortSignal,
): Promise<(Row & LabKnowledge)[]> {
  const [counts, verdicts] = await Promise.all([
    inHouseCounts(lab, owner, cells, signal),
    labVerdicts(lab, owner.jobs, rows, cells),
  ]);
  return rows.map((row, at) => ({ ...row, in_house: counts[at], lab_verdict: verdicts[at] }));
}

/** The same for the `variant` of each candidate. */
export async function withKnownVariants<Candidate extends { variant: VariantRow }>(
  lab: Lab,
  owner: RowOwner & { bundle(): Promise<Bundle | null> },
  candidates: readonly Candidate[],
  signal?: AbortSignal,
): Promise<Candidate[]> {
  const bundle = await owner.bundle();
  const rows = candidates.map(({ variant }) => variant);
  const known = await withLabKnowledge(
    lab,
    owner,
    rows,
    rows.map((row) => keyCellsOf(row, bundle!)),
    signal,
  );
  return candidates.map((candidate, at) => ({ ...candidate, variant: known[at] }));
}

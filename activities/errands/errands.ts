import { rankByPhenotype } from '../../cases/candidates/by-phenotype.js';
import { rankCandidates } from '../../cases/candidates/index.js';
import { buildCaseTable } from '../../cases/case-table.js';
import type { Lab } from '../../cases/lab.js';
import { draftInterpretation } from '../../cases/model/draft-interpretation.js';
import { readNote } from '../../cases/model/read-note.js';
import { renderReport, type ReportFiles } from '../../cases/reports/formats/index.js';
import type { IssuedReport } from '../../cases/reports/report.js';
import { therapiesOf } from '../../cases/tumour/therapies.js';
import { importVerdicts } from '../../cases/verdicts/import.js';

/** What the gateway hands to a worker with `onWorker`. Each may run twice. */
export const ERRANDS = {
  buildCaseTable,
  rankCandidates,
  rankByPhenotype,
  therapiesOf,
  importVerdicts,
  readNote,
  draftInterpretation,
  copyBlob: ({ blobs }: Lab, { from, to }: { from: string; to: string }): Promise<void> =>
    blobs.copy(from, to),
  renderReport: (_lab: Lab, report: IssuedReport): Promise<ReportFiles> => renderReport(report),
} satisfies Record<string, (lab: Lab, request: never, signal: AbortSignal) => Promise<unknown>>;

export type Errands = typeof ERRANDS;

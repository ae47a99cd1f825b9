import type { ReportFormat } from '../../../common/report-file.js';
import type { IssuedReport } from '../report.js';
import { fhirOf } from './fhir.js';
import { phenopacketOf } from './phenopacket.js';

export type ReportFiles = Record<ReportFormat, Uint8Array>;

const jsonFile = (value: unknown): Buffer => Buffer.from(JSON.stringify(value, null, 2));

/** The report in every format. They are made once, and stored. */
export async function renderReport(report: IssuedReport): Promise<ReportFiles> {
  // The PDF library takes a moment to load, which a worker's start need not wait for.
  const { pdfOf } = await import('./pdf.js');
  return {
    json: jsonFile(report),
    pdf: await pdfOf(report),
    fhir: jsonFile(fhirOf(report)),
    phenopacket: jsonFile(phenopacketOf(report)),
  };
}

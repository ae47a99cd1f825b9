export const REPORT_FORMATS = ['json', 'pdf', 'fhir', 'phenopacket'] as const;

export type ReportFormat = (typeof REPORT_FORMATS)[number];

/** The name under which an issued report is saved. */
export function reportFileName(
  { number, version }: { number: string; version: number },
  format: ReportFormat,
): string {
  const ending = format === 'json' || format === 'pdf' ? format : `${format}.json`;
  return `report-${number}-v${version}.${ending}`;
}

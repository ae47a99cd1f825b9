import { randomUUID } from 'node:crypto';
import type { Bundle, BundleEntry, DiagnosticReport, Reference, Resource } from '@medplum/fhirtypes';
import type { IssuedReport } from '../report.js';
import { GENETICS, GUIDE, implicationOf, loinc, variantOf } from './fhir-observations.js';

/** All that the first page says in words, with what the reader must know before relying on it. */
function conclusionOf({
  result,
  reason,
  version,
  changes,
  failed_checks,
  limitations,
}: IssuedReport): string {
  return [
    `${result.headline}.`,
    result.conclusion,
    ...(version > 1 ? [`This amends version ${version - 1}. Reason: ${reason}`, ...changes] : []),
    ...failed_checks.map(({ message }) => `Failed check: ${message}`),
    ...limitations.map((limitation) => `Limitation: ${limitation}`),
  ].join('\n');
}

/** FHIR's strings hold no control character but tab and the line ends. */
function withoutControls<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value), (_key, member: unknown) =>
    typeof member === 'string' ? member.replace(/[^\P{Cc}\t\r\n]/gu, ' ') : member,
  );
}

/** The report as a FHIR R4 bundle that follows HL7's Genomics Reporting guide, version 3. */
export function fhirOf(report: IssuedReport): Bundle {
  const { report_id, number, version, issued_at, issued_by, patient, laboratory } = report;
  const entry: BundleEntry[] = [];
  const add = <Kind extends Resource>(resource: Kind, id: string = randomUUID()): Reference<Kind> => {
    entry.push({ fullUrl: `urn:uuid:${id}`, resource: { ...resource, id } });
    return { reference: `urn:uuid:${id}` };
  };

  const subject = add({
    resourceType: 'Patient',
    identifier: [{ value: patient!.patient_id ?? `${report.case_id}/${patient!.id}` }],
    gender: patient!.sex ?? 'unknown',
  });
  const performer = [add({ resourceType: 'Organization', name: laboratory.name })];
  const signers = [...new Set([issued_by, ...report.reviewers])].map((text) =>
    add({ resourceType: 'Practitioner', name: [{ text }] }),
  );
  const observed = {
    resourceType: 'Observation',
    status: 'final',
    subject,
    performer,
    issued: issued_at,
  } as const;
  const result = report.findings.flatMap((finding) => {
    const variant = add({ ...observed, ...variantOf(finding, report.assembly) });
    return [variant, add({ ...observed, ...implicationOf(finding), derivedFrom: [variant] })];
  });
  const diagnosticReport: DiagnosticReport = {
    resourceType: 'DiagnosticReport',
    meta: { profile: [`${GUIDE}/StructureDefinition/genomic-report`] },
    identifier: [{ value: number }, { value: `${number}.${version}` }],
    status: version > 1 ? 'amended' : 'final',
    category: [GENETICS],
    code: loinc('51969-4', 'Genetic analysis report'),
    ...{ subject, performer, issued: issued_at, resultsInterpreter: signers },
    result: result.length > 0 ? result : undefined,
    conclusion: conclusionOf(report),
  };
  add(diagnosticReport, report_id);
  return withoutControls({
    resourceType: 'Bundle',
    type: 'collection',
    timestamp: issued_at,
    entry: [entry.at(-1)!, ...entry.slice(0, -1)],
  });
}

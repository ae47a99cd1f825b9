import { createHash } from 'node:crypto';
import { isFinished } from '../../common/job-state.js';
import type { Warning } from '../../common/warning.js';
import { plural, shortList } from '../../genomics/classification/wording.js';
import type { Interpretation } from '../../storage/reviews/verdict.js';
import { type Case, probandOf } from '../case.js';
import type { Policy } from '../policy.js';
import type { Placed } from './placement.js';
import type { Finding, LeftOut } from './report.js';
import { unsoughtGenes } from './secondary.js';

const GENES_NAMED = 20;

export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex');
}

/** What a reviewer's text about these findings takes for granted. */
export function premiseOf(findings: readonly Finding[]): string {
  return digestOf(
    findings.map(({ name, classification, section, zygosity, inheritance, condition }) => [
      ...[name, classification, section, zygosity, inheritance?.kind, condition?.id],
    ]),
  );
}

/** Why the report cannot be issued as it stands. These are printed, so they name only what the report does. */
export function obstaclesOf(
  ofCase: Case,
  placed: readonly Placed[],
  { policy, conclusion }: { policy: Policy; conclusion: Interpretation | null },
): Warning[] {
  const printed = placed.filter(({ omission }) => omission === null);
  const obstacles = new Set(placed.flatMap(({ question }) => question ?? []));
  const add = (code: string, message: string): unknown => obstacles.add({ code, message });
  if (probandOf(ofCase) === null)
    add('patient_unknown', "The job has several samples and no pedigree, so nobody's genotype is given.");
  for (const { job } of ofCase.jobs)
    if (!isFinished(job.status))
      add('job_unfinished', `The job "${job.options.sample_name}" has not finished.`);
  for (const { finding, verdict } of printed) {
    if (policy.two_signers && finding.signers.length < 2)
      add('second_signer_needed', `${finding.name} needs the signature of a second reviewer.`);
    if (finding.interpretation_is_draft)
      add(
        'draft_not_accepted',
        `A model drafted the interpretation of ${finding.name}. A reviewer must read and save it.`,
      );
    if (verdict.interpretation && verdict.interpretation.written_for !== premiseOf([finding]))
      add(
        'text_outdated',
        `${finding.name} has changed since its interpretation was written. Read and save that again.`,
      );
  }
  if (conclusion && conclusion.written_for !== premiseOf(printed.map(({ finding }) => finding)))
    add(
      'text_outdated',
      'The findings have changed since the conclusion was written. Read and save that again.',
    );
  return [...obstacles];
}

/** What the laboratory should look at before it issues the report. */
export function findingWarnings(ofCase: Case, placed: readonly Placed[]): Warning[] {
  const omitted = (...codes: LeftOut['code'][]): number =>
    placed.filter(({ omission }) => omission && codes.includes(omission.code)).length;
  const printed = placed.filter(({ omission }) => omission === null);
  const disclosed = new Set(
    ofCase.secondary_findings
      ? []
      : printed.flatMap(({ finding, fit, question }) =>
          finding.classification_type === 'sv' && !question ? unsoughtGenes(finding, fit.sought) : [],
        ),
  );
  const rowsOf = (type: string): string[] =>
    printed.flatMap(({ finding, located }) =>
      finding.classification_type === type && located.row ? `${located.jobId} ${finding.row_id}` : [],
    );
  const withheld = omitted('no_consent', 'not_reportable');
  const earlier = omitted('earlier_analysis');
  return [
    {
      code: 'findings_withheld',
      message:
        `Left out: ${plural(withheld, 'reviewed variant')} in secondary-findings genes that the case's indication does not explain. ` +
        "If a gene was tested for, add it to the case's indication genes. Where the patient opts in, those that the list asks for are reported.",
      count: withheld,
    },
    {
      code: 'secondary_genes_in_finding',
      message: `A reported structural variant also affects ${shortList([...disclosed], GENES_NAMED)}, of the secondary-findings list, and the case has not opted in.`,
      count: disclosed.size,
    },
    {
      code: 'finding_not_in_job',
      message:
        "A signed variant is in none of the case's files, and is left out. Check that it belongs to this case.",
      count: omitted('not_in_data'),
    },
    {
      code: 'finding_not_carried',
      message:
        'A signed variant is not called in the patient, and is left out. Check that it belongs to this case.',
      count: omitted('not_carried'),
    },
    {
      code: 'finding_listed_twice',
      message:
        'One allele is listed both as a sequence variant and as a structural one. Withdraw one of the verdicts.',
      count: rowsOf('sv').filter((row) => rowsOf('acmg').includes(row)).length,
    },
    {
      code: 'earlier_findings_not_reviewed',
      message: `Left out: ${plural(earlier, 'variant')} reviewed before this reanalysis. Review them in this job to report them again.`,
      count: earlier,
    },
  ].filter(({ count }) => count > 0);
}

import { readJobDetails } from '../../cases/job-case.js';
import type { Warning } from '../../common/warning.js';
import { DISCLAIMER } from '../../genomics/classification/combine.js';
import { plural, shortList } from '../../genomics/classification/wording.js';
import { SECONDARY_FINDINGS_VERSION } from '../../genomics/rows/secondary-findings.js';
import { CARRIER_ZYGOSITIES } from '../../genomics/rows/zygosity.js';
import type { Services } from '../../runtime/services.js';
import type { Job } from '../../storage/jobs/job.js';
import { standing, variantKey } from '../../cases/reviews/verdicts.js';
import { VerdictStore } from '../../storage/reviews/verdict-store.js';
import { ok, route } from '../http/route.js';
import { ownJob } from '../jobs/own-job.js';
import { JobParams } from '../jobs/schemas.js';
import { bundleOf } from '../variants/job-table.js';
import { understandIndication } from '../../cases/indication.js';
import { earlierJobIds } from '../../storage/jobs/lineage.js';
import { understandPhenotype } from '../../cases/phenotype.js';
import { readFindings } from './report-findings.js';
import { reportMethods } from './report-methods.js';
import { type Report, type ReportFinding, ReportSchema } from './report-schema.js';
import { isSecondary, reportingCondition, unsoughtGenes } from './secondary.js';

const GENES_NAMED = 20;

function reportWarnings(printed: ReportFinding[], withheld: number, disclosed: string[]): Warning[] {
  const foreign = printed.filter(({ row_id }) => row_id === null).length;
  const uncarried = printed.filter(({ genotypes }) => {
    const calls = Object.values(genotypes ?? {});
    return calls.length > 0 && !calls.some(({ zygosity }) => CARRIER_ZYGOSITIES.includes(zygosity));
  }).length;
  const rowsOf = (type: string): unknown[] =>
    printed.filter(({ classification_type }) => classification_type === type).map(({ row_id }) => row_id);
  const twice = rowsOf('sv').filter((rowId) => rowsOf('acmg').includes(rowId)).length;
  return [
    {
      code: 'findings_withheld',
      message:
        `Left out: ${plural(withheld, 'reviewed variant')} in secondary-findings genes that the case's indication does not explain. ` +
        "If a gene was tested for, add it to the case's indication genes. Where the patient opts in, pathogenic and likely pathogenic ones are listed.",
      count: withheld,
    },
    {
      code: 'secondary_genes_in_finding',
      message: `A reported structural variant also affects ${shortList(disclosed, GENES_NAMED)}, of the secondary-findings list, and the case has not opted in.`,
      count: disclosed.length,
    },
    {
      code: 'finding_not_in_job',
      message: "A finding is not among the job's variants. Check that it belongs to this case.",
      count: foreign,
    },
    {
      code: 'finding_not_carried',
      message: "A finding is called in none of the report's samples. Check that it belongs to this case.",
      count: uncarried,
    },
    {
      code: 'finding_listed_twice',
      message:
        'One allele is listed both as a sequence variant and as a structural one. Withdraw one of the verdicts.',
      count: twice,
    },
  ].filter(({ count }) => count > 0);
}

async function signedVariants({ database }: Services, jobIds: string[]): Promise<Set<string>> {
  return new Set(standing(await new VerdictStore(database).ofJobs(jobIds)).map(variantKey));
}

/** A verdict belongs to the job that it was signed for, so a reanalysis does not print the earlier ones. */
async function earlierFindingsWarnings(services: Services, job: Job): Promise<Warning[]> {
  const earlier = earlierJobIds(job);
  if (earlier.length === 0) return [];
  const unsigned = await signedVariants(services, earlier);
  for (const key of await signedVariants(services, [job.id])) unsigned.delete(key);
  if (unsigned.size === 0) return [];
  const message = `Left out: ${plural(unsigned.size, 'variant')} reviewed before this reanalysis. Review them in this job to report them again.`;
  return [{ code: 'earlier_findings_not_reviewed', message, count: unsigned.size }];
}

export const reportRoute = route(
  {
    method: 'get',
    path: '/jobs/:id/report',
    tag: 'Cases',
    summary: 'Everything that a case report prints',
    params: JobParams,
    replies: { 200: ReportSchema },
    audit: 'report.read',
  },
  async (context) => {
    const { services } = context;
    const job = await ownJob(context, context.params.id);
    const { secondary_findings: optedIn, ...details } = await readJobDetails(services, job);
    // The rest of a cohort are other patients.
    const samples =
      details.pedigree?.members.map(({ sample }) => sample) ?? job.samples.map(({ name }) => name);
    const reviewed = await readFindings(context, job, samples);
    const bundle = await bundleOf(services, job);
    const phenotype = understandPhenotype(bundle, details.phenotype_terms);
    const { genes, warnings: geneWarnings } = await understandIndication(bundle, details.indication_genes);
    const indication = { genes, profile: phenotype.profile };

    const findings = reviewed.filter((finding) => !isSecondary(finding, indication));
    const secondary = reviewed
      .filter(
        (finding) => optedIn && !findings.includes(finding) && finding.classification.endsWith('Pathogenic'),
      )
      .map((finding) => ({ ...finding, reporting_condition: reportingCondition(finding, indication) }));
    const printed = [...findings, ...secondary];
    const disclosed = optedIn ? [] : findings.flatMap((finding) => unsoughtGenes(finding, indication));
    const { warnings: qcWarnings, ...methods } = await reportMethods(services, job, printed);
    const { sample_name, sample_type, assembly } = job.options;
    return ok({
      ...{ job_id: job.id, sample_name, sample_type, assembly },
      samples,
      ...details,
      hpo_terms: phenotype.terms,
      findings,
      secondary_findings: optedIn ? { gene_list: SECONDARY_FINDINGS_VERSION, findings: secondary } : null,
      ...methods,
      reviewers: [...new Set(printed.flatMap(({ reviewer }) => reviewer ?? []))],
      disclaimer: DISCLAIMER,
      created_at: new Date().toISOString(),
      warnings: [
        ...qcWarnings,
        ...reportWarnings(printed, reviewed.length - printed.length, [...new Set(disclosed)]),
        ...(await earlierFindingsWarnings(services, job)),
        ...geneWarnings,
        ...phenotype.warnings,
      ],
    } satisfies Report);
  },
);

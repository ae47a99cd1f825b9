import type { Warning } from '../../common/warning.js';
import { ACMG_CLASSES, AMP_TIERS } from '../../genomics/classification/codes.js';
import { DISCLAIMER } from '../../genomics/classification/combine.js';
import { plural } from '../../genomics/classification/wording.js';
import type { PhenotypeProfile } from '../../genomics/phenotype/profile.js';
import { canonicalContigName } from '../../genomics/reference/assemblies.js';
import type { VariantRow } from '../../genomics/rows/row.js';
import {
  SECONDARY_FINDINGS_GENES,
  SECONDARY_FINDINGS_VERSION,
  secondaryFindingCondition,
} from '../../genomics/rows/secondary-findings.js';
import type { Job } from '../../storage/jobs/job.js';
import { alleleKey, alleleOf, findAlleles } from '../../storage/variant-tables/alleles.js';
import { readRows } from '../../storage/variant-tables/page.js';
import { variantRow } from '../../storage/variant-tables/stored-row.js';
import { CaseStore } from '../../storage/workbench/case-store.js';
import { type SignedVerdict, VerdictStore } from '../../storage/workbench/verdict-store.js';
import { ok, route } from '../http/route.js';
import { ownJob } from '../jobs/own-job.js';
import { JobParams } from '../jobs/schemas.js';
import { resolveGenes } from '../variants/gene-names.js';
import { bundleOf, type Context, queryTable } from '../variants/job-table.js';
import { lineageOf } from './lineage.js';
import { understandPhenotype } from './phenotype.js';
import { reportMethods } from './report-methods.js';
import { type Report, type ReportFinding, ReportSchema } from './report-schema.js';
import { verdictView } from './schemas.js';

/** A gene whose disease explains this share of the phenotype belongs to the reason for testing. */
const INDICATED_FIT = 0.5;
const BY_GRAVITY: readonly string[] = [...ACMG_CLASSES.toReversed(), ...AMP_TIERS];

function findingOf(verdict: SignedVerdict, row: VariantRow | undefined): ReportFinding {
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
    genotypes: row?.genotypes ?? null,
    reporting_condition: null,
  };
}

async function readFindings(context: Context, job: Job): Promise<ReportFinding[]> {
  const verdicts = await new VerdictStore(context.services.database).ofJob(job.id);
  const rows = await queryTable(context, job, async (statement) => {
    const { table } = statement;
    const found = await readRows(statement, await findAlleles(statement, verdicts));
    return new Map(
      found.map((row) => [alleleKey(alleleOf(row)!), variantRow(row, table, [...table.samples.keys()])]),
    );
  });
  return verdicts
    .map((verdict) => findingOf(verdict, rows.get(alleleKey(verdict))))
    .sort(
      (first, second) => BY_GRAVITY.indexOf(first.classification) - BY_GRAVITY.indexOf(second.classification),
    );
}

function isSecondary(
  { gene, classification_type }: ReportFinding,
  indicationGenes: string[],
  profile: PhenotypeProfile | null,
): boolean {
  if (classification_type !== 'acmg' || gene === null || !SECONDARY_FINDINGS_GENES.includes(gene))
    return false;
  if (indicationGenes.some((name) => name.toUpperCase() === gene)) return false;
  return (profile?.similarity(gene)?.score ?? 0) < INDICATED_FIT;
}

function reportWarnings(printed: ReportFinding[], withheld: number): Warning[] {
  const foreign = printed.filter(({ row_id }) => row_id === null).length;
  return [
    {
      code: 'findings_withheld',
      message:
        `Left out: ${plural(withheld, 'reviewed variant')} in secondary-findings genes that the case's indication does not explain. ` +
        'Add the gene to indication_genes if it was tested for. With secondary_findings, pathogenic and likely pathogenic ones are listed.',
      count: withheld,
    },
    {
      code: 'finding_not_in_job',
      message: "A finding is not among the job's variants. Check that it belongs to this case.",
      count: foreign,
    },
  ].filter(({ count }) => count > 0);
}

/** A verdict belongs to the job that it was signed for, so a reanalysis does not print the earlier ones. */
async function earlierFindingsWarnings(
  { services }: Context,
  job: Job,
  reviewed: ReportFinding[],
): Promise<Warning[]> {
  const lineage = lineageOf(job);
  if (lineage === null) return [];
  const store = new VerdictStore(services.database);
  const jobIds = [...new Set([lineage.earlier_job_id, lineage.first_job_id])];
  const earlier = (await Promise.all(jobIds.map((id) => store.ofJob(id)))).flat();
  const unsigned = new Set(earlier.map(alleleKey));
  for (const { chrom, pos, ref, alt } of reviewed)
    unsigned.delete(alleleKey({ contig: canonicalContigName(job.options.assembly, chrom), pos, ref, alt }));
  if (unsigned.size === 0) return [];
  const message = `Left out: ${plural(unsigned.size, 'variant')} reviewed before this reanalysis. Classify and review them with this job_id to report them again.`;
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
    const reviewed = await readFindings(context, job);
    const { secondary_findings: optedIn, ...details } = await new CaseStore(services.database).read(job);
    const bundle = await bundleOf(services, job);
    const phenotype = understandPhenotype(bundle, details.phenotype_terms);
    const { genes } = await resolveGenes(bundle, details.indication_genes);

    const findings = reviewed.filter((finding) => !isSecondary(finding, genes, phenotype.profile));
    const secondary = reviewed
      .filter(
        (finding) => optedIn && !findings.includes(finding) && finding.classification.endsWith('Pathogenic'),
      )
      .map((finding) => ({ ...finding, reporting_condition: secondaryFindingCondition(finding.gene!) }));
    const printed = [...findings, ...secondary];
    const { sample_name, sample_type, assembly } = job.options;
    return ok({
      ...{ job_id: job.id, sample_name, sample_type, assembly },
      samples: job.samples.map(({ name }) => name),
      ...details,
      hpo_terms: phenotype.terms,
      findings,
      secondary_findings: optedIn ? { gene_list: SECONDARY_FINDINGS_VERSION, findings: secondary } : null,
      ...(await reportMethods(services, job, printed)),
      reviewers: [...new Set(printed.flatMap(({ reviewer }) => reviewer ?? []))],
      disclaimer: DISCLAIMER,
      created_at: new Date().toISOString(),
      warnings: [
        ...reportWarnings(printed, reviewed.length - printed.length),
        ...(await earlierFindingsWarnings(context, job, reviewed)),
        ...phenotype.warnings,
      ],
    } satisfies Report);
  },
);

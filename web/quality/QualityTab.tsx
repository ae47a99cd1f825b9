import type { ReactNode } from 'react';
import type { JobView } from '../../api/jobs/schemas.js';
import type { Summary } from '../../api/variants/schemas.js';
import { withQuery } from '../../client/connection.js';
import { jobPath } from '../../client/jobs.js';
import { usePlace } from '../app/location.js';
import { useApi } from '../app/requests.js';
import { consequenceName, count, decimal, words } from '../ui/format.js';
import { Select } from '../ui/forms.js';
import { Section } from '../ui/layout.js';
import { Loaded, Warnings } from '../ui/notices.js';
import { BarChart, Histogram } from './plots.js';
import { ReadQuality } from './ReadQuality.js';

export function QualityTab({ job }: { job: JobView }): ReactNode {
  const samples = job.samples.map(({ name }) => name);
  const { query, changeQuery } = usePlace();
  const { sample = job.samples.find(({ role }) => role === 'tumor')?.name ?? samples[0] } = query;
  const summary = useApi<Summary>(withQuery(`${jobPath(job.job_id)}/variants/summary`, { sample }));
  const report = job.files.find(({ kind, name }) => kind === 'qc' && name.endsWith('.json'));
  return (
    <div className="page">
      {report && <ReadQuality jobId={job.job_id} fileName={report.name} />}
      {samples.length > 1 && (
        <label className="row">
          <strong>Calls of</strong>
          <Select
            options={samples}
            value={sample}
            onChange={({ target }) => changeQuery({ sample: target.value })}
          />
        </label>
      )}
      <Loaded from={summary}>{(data) => <CallQuality summary={data} />}</Loaded>
    </div>
  );
}

function CallQuality({ summary }: { summary: Summary }): ReactNode {
  const figures = {
    Variants: count(summary.total),
    'Median depth at calls': count(summary.median_depth),
    'Transitions / transversions': decimal(summary.transition_transversion_ratio),
  };
  return (
    <>
      <Warnings warnings={summary.warnings} />
      <dl className="figures">
        {Object.entries(figures).map(([name, value]) => (
          <div key={name} className="card">
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <div className="columns">
        <Section title="Depth">
          <Histogram bins={summary.depth} axis="read depth" openEnded />
        </Section>
        <Section title="Allele fraction">
          <Histogram bins={summary.allele_fraction} axis="allele fraction" />
        </Section>
        <Section title="Consequences">
          <BarChart counts={summary.consequences} labelOf={consequenceName} />
        </Section>
        <Section title="Types and zygosity">
          <BarChart counts={summary.types} labelOf={words} />
          <BarChart counts={summary.zygosity} labelOf={words} />
        </Section>
        {summary.not_annotated.length > 0 && (
          <Section title="Why not annotated">
            <BarChart counts={summary.not_annotated} labelOf={words} />
          </Section>
        )}
      </div>
    </>
  );
}

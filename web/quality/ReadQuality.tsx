import type { ReactNode } from 'react';
import { jobPath } from '../../client/jobs.js';
import type { Warning } from '../../common/warning.js';
import type { RelatednessCheck } from '../../genomics/inheritance/relatedness.js';
import { useApi } from '../app/requests.js';
import { Badge, type Tone } from '../ui/badges.js';
import { capitalized, count, decimal, percent, UNKNOWN } from '../ui/format.js';
import { Section, Table } from '../ui/layout.js';
import { Loaded, Warnings } from '../ui/notices.js';
import { UncoveredRegions, type UncoveredSample } from './UncoveredRegions.js';

type Ratio = number | null;

/** What this page reads of a sample in a calling job's QC file. */
interface SampleQuality {
  label: string;
  sex: { declared: string | null; inferred: string | null };
  yield: { reads: number; q30_rate: Ratio };
  mapping: { mapped_rate: Ratio };
  duplicates: { rate: Ratio };
  depth: { mean: Ratio; on_target_rate: Ratio; share_at_least: Record<string, Ratio> };
  uncovered: Omit<UncoveredSample, 'sample'>;
}

interface QualityReport {
  warnings: Warning[];
  samples: SampleQuality[];
  relatedness: RelatednessCheck[];
}

const MEASURES: Record<string, (sample: SampleQuality) => string> = {
  Reads: (sample) => count(sample.yield.reads),
  Q30: (sample) => percent(sample.yield.q30_rate),
  Mapped: ({ mapping }) => percent(mapping.mapped_rate),
  Duplicates: ({ duplicates }) => percent(duplicates.rate),
  'On target': ({ depth }) => percent(depth.on_target_rate),
  'Mean depth': ({ depth }) => decimal(depth.mean, 1),
  '≥ 10×': ({ depth }) => percent(depth.share_at_least[10]),
  '≥ 20×': ({ depth }) => percent(depth.share_at_least[20]),
  '≥ 30×': ({ depth }) => percent(depth.share_at_least[30]),
  'Uncovered bases': ({ uncovered }) => count(uncovered.bases),
};

const VERDICT_TONES: Record<RelatednessCheck['verdict'], Tone> = {
  consistent: 'good',
  inconsistent: 'danger',
  too_few_sites: 'neutral',
};

export function ReadQuality({ jobId, fileName }: { jobId: string; fileName: string }): ReactNode {
  const report = useApi<QualityReport>(`${jobPath(jobId)}/files/${encodeURIComponent(fileName)}`);
  return (
    <Loaded from={report}>
      {({ warnings, samples, relatedness }) => (
        <>
          <Warnings warnings={warnings} />
          <Section title="Reads and coverage">
            <Table
              rows={samples}
              numeric={Object.keys(MEASURES)}
              columns={{
                Sample: ({ label }) => <strong>{label}</strong>,
                'Sex declared': ({ sex }) => sex.declared ?? 'not given',
                'Sex inferred': ({ sex }) => sex.inferred ?? UNKNOWN,
                ...MEASURES,
              }}
            />
            <details className="stack">
              <summary>Uncovered regions</summary>
              <UncoveredRegions
                samples={samples.map(({ label, uncovered }) => ({ sample: label, ...uncovered }))}
              />
            </details>
          </Section>
          {relatedness.length > 0 && (
            <Section title="Relatedness">
              <Table
                rows={relatedness}
                numeric={['Sites', 'Discordant']}
                columns={{
                  Check: ({ check }) => capitalized(check),
                  Samples: (check) => check.samples.join(', '),
                  Verdict: ({ verdict }) => (
                    <Badge tone={VERDICT_TONES[verdict]}>{capitalized(verdict)}</Badge>
                  ),
                  Sites: ({ sites }) => count(sites),
                  Discordant: ({ conflicts }) => count(conflicts),
                }}
              />
            </Section>
          )}
        </>
      )}
    </Loaded>
  );
}

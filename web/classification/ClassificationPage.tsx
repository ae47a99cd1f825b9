import { type ReactNode, useState } from 'react';
import type {
  AcceptedClassification,
  ClassificationPreview,
  ClassificationView,
} from '../../api/classification/schemas.js';
import type { JobView } from '../../api/jobs/schemas.js';
import { jobPath } from '../../client/jobs.js';
import type { ReviewerChange } from '../../genomics/classification/result.js';
import { jobLink } from '../app/location.js';
import { useResource } from '../app/requests.js';
import { SyntheticBadge } from '../ui/badges.js';
import { alleleName, consequenceName } from '../ui/format.js';
import { Facts, Section } from '../ui/layout.js';
import { Empty, Loaded, Warnings } from '../ui/notices.js';
import { Criteria } from './Criteria.js';
import { AmpFindings, Evidence } from './evidence.js';
import { ReviewBadge, variantTitle } from './labels.js';
import { Outcome } from './Outcome.js';
import { ReviewHistory, SignOff } from './SignOff.js';
import { Verdicts } from './Verdicts.js';

export function ClassificationPage({ id }: { id: string }): ReactNode {
  const path = `/api/classifications/${id}`;
  const resource = useResource<ClassificationView | AcceptedClassification>(path);
  return (
    <div className="page">
      <Loaded from={resource}>
        {(stored) =>
          stored.status === 'completed' ? (
            <Review key={stored.review.revision} path={path} stored={stored} onSigned={resource.replace} />
          ) : (
            <Empty title={`The classification is ${stored.status}`}>
              <button onClick={resource.reload}>Look again</button>
            </Empty>
          )
        }
      </Loaded>
    </div>
  );
}

function Review({
  path,
  stored,
  onSigned,
}: {
  path: string;
  stored: ClassificationView;
  onSigned: (signed: ClassificationView) => void;
}): ReactNode {
  const [changes, setChanges] = useState<ReviewerChange[]>([]);
  const isChanged = changes.length > 0;
  const preview = useResource<ClassificationPreview>(isChanged ? `${path}/preview` : null, {
    changes: changes.map(({ reason, ...change }) => change),
  });
  const shown = preview.data ?? stored;
  const { variant_info: variant, condition, job_id } = shown;
  const job = useResource<JobView>(job_id && jobPath(job_id)).data;
  return (
    <>
      <header className="row">
        <h1>{variantTitle(variant)}</h1>
        <ReviewBadge status={stored.review.status} />
        <SyntheticBadge reference={stored.reference} />
        {job_id && (
          <nav className="push row spacious">
            <a href={jobLink(job_id, 'variants', { region: `${variant.chrom}:${variant.pos}` })}>
              Show in its job
            </a>
            <a href={jobLink(job_id, 'report')}>Case report</a>
          </nav>
        )}
      </header>
      <Warnings warnings={shown.warnings} />
      <div className="review">
        <div className="stack">
          <Section title="Variant">
            <Facts
              facts={{
                Job: job?.sample_name,
                [variant.assembly]: alleleName(variant),
                Transcript: variant.hgvsc ?? variant.transcript,
                Protein: variant.hgvsp,
                Consequence: variant.consequence.map(consequenceName).join(', '),
                Condition:
                  condition &&
                  `${condition.name}${condition.inheritance ? `, ${condition.inheritance}` : ''}. ${condition.basis}`,
                Summary: shown.evidence_summary,
              }}
            />
          </Section>
          <Criteria stored={stored} changes={changes} onChange={setChanges} />
          {shown.classification_type === 'amp' && <AmpFindings findings={shown.findings} />}
          <Evidence items={stored.evidence} />
          <p className="muted">{stored.disclaimer}</p>
        </div>
        <div className="stack sticky">
          <Outcome
            path={path}
            result={shown}
            preview={isChanged ? preview : null}
            before={stored.classification}
          />
          <SignOff
            path={path}
            stored={stored}
            changes={changes}
            verdict={preview.loading || preview.error ? null : shown.classification}
            onSigned={onSigned}
          />
          <ReviewHistory review={stored.review} />
          {stored.earlier_verdicts.length > 0 && (
            <Section title="Other verdicts on this variant">
              <Verdicts verdicts={stored.earlier_verdicts} />
            </Section>
          )}
        </div>
      </div>
    </>
  );
}

import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import type {
  AcceptedClassification,
  ClassificationPreview,
  ClassificationView,
} from '../../api/classification/schemas.js';
import type { CaseView } from '../../api/cases/schemas.js';
import type { JobView } from '../../api/jobs/schemas.js';
import { casePath } from '../../client/cases.js';
import { jobPath } from '../../client/jobs.js';
import type { ReviewerChange } from '../../genomics/classification/result.js';
import { classificationLink } from '../app/location.js';
import { tabLink } from '../app/scope.js';
import { useRemembered } from '../app/remembered.js';
import { useApi } from '../app/requests.js';
import { Literature } from '../literature/Literature.js';
import { Oncogenicity } from '../tumour/Oncogenicity.js';
import { TumourTypeMatch } from '../tumour/TumourTypePicker.js';
import { SyntheticBadge } from '../ui/badges.js';
import { alleleName, consequenceName } from '../ui/format.js';
import { Facts, PageTitle, Section } from '../ui/layout.js';
import { Empty, Loaded, Warnings } from '../ui/notices.js';
import { CaseCalls } from './CaseCalls.js';
import { type ConditionChoice, ConditionPicker } from './ConditionPicker.js';
import { Criteria } from './Criteria.js';
import { AmpFindings, Evidence } from './evidence.js';
import { ReviewBadge, variantTitle } from './labels.js';
import { Outcome } from './Outcome.js';
import { ReviewHistory, SignOff } from './SignOff.js';
import { Verdicts } from './Verdicts.js';

export function ClassificationPage(): ReactNode {
  const path = `/api${classificationLink(useParams().id!)}`;
  const resource = useApi<ClassificationView | AcceptedClassification>(path);
  return (
    <div className="page">
      <Loaded from={resource}>
        {(stored) =>
          stored.status === 'completed' ? (
            <Review path={path} stored={stored} />
          ) : (
            <Empty title={`The classification is ${stored.status}`}>
              <button onClick={() => resource.refetch()}>Look again</button>
            </Empty>
          )
        }
      </Loaded>
    </div>
  );
}

function Review({ path, stored }: { path: string; stored: ClassificationView }): ReactNode {
  const [changes, setChanges] = useRemembered<ReviewerChange[]>(sessionStorage, `draft ${path}`, []);
  const [choice, setChoice] = useRemembered<ConditionChoice | null>(
    sessionStorage,
    `condition ${path}`,
    null,
  );
  const isChanged = changes.length > 0 || choice !== null;
  const preview = useApi<ClassificationPreview>(isChanged ? `${path}/preview` : null, {
    body: { ...choice, changes: changes.map(({ reason, ...change }) => change) },
  });
  const forChoice = useApi<ClassificationPreview>(choice && `${path}/preview`, {
    body: { ...choice, changes: [] },
  }).data;
  /** What the changes to criteria start from. */
  const base = choice && forChoice ? ({ ...stored, ...forChoice } as ClassificationView) : stored;
  const shown = preview.data ?? stored;
  const { variant_info: variant, condition, job_id, case_id } = shown;
  const ownerPath = case_id ? casePath(case_id) : job_id && jobPath(job_id);
  const ofCase = useApi<CaseView>(case_id ? casePath(case_id) : null).data;
  const use = (added: ReviewerChange[]): void =>
    setChanges([...changes.filter(({ code }) => !added.some((one) => one.code === code)), ...added]);
  const job = useApi<JobView>(job_id && jobPath(job_id)).data;
  return (
    <>
      <PageTitle>{variantTitle(variant)}</PageTitle>
      <header className="row">
        <h1>{variantTitle(variant)}</h1>
        <ReviewBadge status={stored.review.status} />
        <SyntheticBadge reference={stored.reference} />
        {ownerPath && (
          <nav className="push row spacious">
            <Link
              to={tabLink(
                { path: ownerPath },
                'variants',
                variant.alteration ? { gene: variant.gene } : { region: `${variant.chrom}:${variant.pos}` },
              )}
            >
              Show in its {case_id ? 'case' : 'job'}
            </Link>
            <Link to={tabLink({ path: ownerPath }, 'report')}>Case report</Link>
          </nav>
        )}
      </header>
      <Warnings warnings={shown.warnings} />
      <div className="review">
        <div className="stack">
          <Section title="Variant">
            <Facts
              facts={{
                Case: ofCase?.name,
                Job: job?.sample_name,
                [variant.assembly]: !variant.alteration && alleleName(variant),
                Transcript: variant.hgvsc ?? variant.transcript,
                Protein: variant.hgvsp,
                Consequence: variant.consequence.map(consequenceName).join(', '),
                'Tumour type': 'tumour_type' in shown && shown.tumour_type && (
                  <TumourTypeMatch type={shown.tumour_type} />
                ),
                Condition:
                  shown.classification_type === 'amp' && condition && `${condition.name}. ${condition.basis}`,
                Summary: (
                  <details>
                    <summary>Read the evidence as one text</summary>
                    {shown.evidence_summary}
                  </details>
                ),
              }}
            />
          </Section>
          {base.classification_type === 'acmg' && (
            <ConditionPicker result={base} choice={choice} onChange={setChoice} />
          )}
          <CaseCalls evidence={base.evidence} />
          <Criteria stored={base} changes={changes} onChange={setChanges} />
          {shown.classification_type === 'amp' && shown.oncogenicity && (
            <Oncogenicity
              shown={shown.oncogenicity}
              stored={stored}
              changes={changes}
              onChange={setChanges}
            />
          )}
          {shown.classification_type === 'amp' && <AmpFindings findings={shown.findings} />}
          {!variant.alteration && <Literature path={path} onUse={use} />}
          <Evidence items={base.evidence} />
          <p className="muted">{stored.disclaimer}</p>
        </div>
        <div className="stack sticky">
          <Outcome
            path={path}
            result={shown}
            choice={choice}
            preview={isChanged ? preview : null}
            before={stored.classification}
          />
          <SignOff
            path={path}
            stored={stored}
            changes={changes}
            choice={choice}
            verdict={preview.isFetching || preview.error ? null : shown.classification}
            onSigned={() => {
              setChanges([]);
              setChoice(null);
            }}
          />
          <ReviewHistory review={stored.review} />
          {stored.earlier_verdicts.length > 0 && (
            <Section title="Other verdicts on this variant">
              <Verdicts verdicts={stored.earlier_verdicts} onUse={use} />
            </Section>
          )}
        </div>
      </div>
    </>
  );
}

import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ClassificationPage } from '../../api/classification/schemas.js';
import { classificationLink } from '../app/location.js';
import { usePages } from '../app/requests.js';
import type { Scope } from '../app/scope.js';
import { Badge, ClassBadge, SyntheticBadge } from '../ui/badges.js';
import { dateTime, plural } from '../ui/format.js';
import { Pager, PageTitle, Section, Table } from '../ui/layout.js';
import { Empty, Loaded } from '../ui/notices.js';
import { ClassifyForm } from './ClassifyForm.js';
import { ReviewBadge, variantTitle } from './labels.js';
import { SvVerdicts } from './SvVerdicts.js';

/** The form for a new classification, above those of the case or job, or else of the account. */
export function Classifications({ scope }: { scope?: Scope }): ReactNode {
  const pages = usePages<ClassificationPage>('/api/classifications', { ...scope?.owner, limit: 50 });
  return (
    <div className="page">
      {!scope && <PageTitle>Classify</PageTitle>}
      <Section title="Classify a variant">
        <ClassifyForm scope={scope} />
      </Section>
      <Section title={scope ? 'Classifications' : 'All classifications'} aside={<Pager pages={pages} />}>
        <Loaded from={pages}>
          {({ classifications }) =>
            classifications.length > 0 ? (
              <ClassificationTable classifications={classifications} />
            ) : (
              <Empty title="None yet">
                Paste a name above, or open a variant of a job and choose Classify.
              </Empty>
            )
          }
        </Loaded>
      </Section>
      {scope?.jobs.some(({ sv_annotation }) => sv_annotation) && <SvVerdicts scope={scope} />}
    </div>
  );
}

function ClassificationTable({ classifications }: Pick<ClassificationPage, 'classifications'>): ReactNode {
  return (
    <Table
      rows={classifications}
      columns={{
        Variant: ({ classification_id, variant_info }) => (
          <Link className="strong breakable" to={classificationLink(classification_id)}>
            {variantTitle(variant_info)}
          </Link>
        ),
        Class: ({ classification }) => <ClassBadge name={classification} />,
        Criteria: ({ criteria_applied }) => criteria_applied.join(' '),
        Review: ({ review }) => (
          <ReviewBadge status={review.status} superseded={review.superseded_by !== null} />
        ),
        Notes: ({ reference, model, warnings }) => (
          <span className="row">
            <SyntheticBadge reference={reference} />
            {model && <Badge tone="model">Model</Badge>}
            {warnings.length > 0 && <Badge tone="caution">{plural(warnings.length, 'warning')}</Badge>}
          </span>
        ),
        Made: ({ created_at }) => dateTime(created_at),
      }}
    />
  );
}

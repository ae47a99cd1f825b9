import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Candidates } from '../../api/cases/candidate-routes.js';
import { withQuery } from '../../client/connection.js';
import { useApi } from '../app/requests.js';
import { intakeLink, type Scope, tabLink } from '../app/scope.js';
import { ClassBadge, Unknown } from '../ui/badges.js';
import { alleleName, plural } from '../ui/format.js';
import { Empty, Loaded, Warnings } from '../ui/notices.js';
import { type Column, CONSEQUENCE_COLUMN, sampleColumns } from '../variants/columns.js';
import { VariantTable } from '../variants/VariantTable.js';
import { Workspace } from '../variants/Workspace.js';
import { nameOfAlteration } from './alteration-names.js';
import { OncogenicityBadge } from './Oncogenicity.js';
import { TumourTypeMatch } from './TumourTypePicker.js';

type Candidate = Candidates['candidates'][number];
type GermlineFinding = NonNullable<Candidates['germline']>[number];

function ClassifyLink({
  scope,
  variant,
  guideline,
}: {
  scope: Scope;
  variant: string;
  guideline?: string;
}): ReactNode {
  return (
    <Link
      to={tabLink(scope, 'classifications', { variant, guideline })}
      onClick={(event) => event.stopPropagation()}
    >
      Classify
    </Link>
  );
}

function nameToClassify(data: NonNullable<Candidate['variant_data']>): string {
  if ('gene' in data || 'fusion' in data) return nameOfAlteration(data);
  return 'chrom' in data ? alleleName(data) : Object.values(data)[0];
}

function somaticColumns(scope: Scope): Column<Candidate>[] {
  return [
    {
      heading: 'Tier, unreviewed',
      cell: ({ tier, level, name, gene, notes = [] }) => (
        <>
          {tier ? <ClassBadge name={tier} /> : <Unknown>not classified</Unknown>} {level && `level ${level}`}
          <small className="clipped">{name ?? gene}</small>
          {notes.map(({ code, message }) => (
            <small key={code} className="wrapped">
              {message}
            </small>
          ))}
        </>
      ),
    },
    {
      heading: 'Oncogenicity',
      cell: ({ oncogenicity }) =>
        oncogenicity ? <OncogenicityBadge {...oncogenicity} /> : <Unknown>not assessed</Unknown>,
    },
    {
      heading: 'Review',
      cell: ({ variant_data }) =>
        variant_data && <ClassifyLink scope={scope} variant={nameToClassify(variant_data)} />,
    },
  ];
}

function germlineColumns(scope: Scope): Column<GermlineFinding>[] {
  return [
    {
      heading: 'Germline class, unreviewed',
      cell: ({ classification }) => <ClassBadge name={classification} />,
    },
    {
      heading: 'Review',
      cell: ({ variant }) =>
        !variant.sv && <ClassifyLink scope={scope} variant={alleleName(variant)} guideline="acmg" />,
    },
  ];
}

export function SomaticCandidates({ scope }: { scope: Scope }): ReactNode {
  const ranking = useApi<Candidates>(withQuery(`${scope.path}/candidates`, { limit: 200 }));
  const { data } = ranking;
  const toolbar = data && (
    <>
      <strong>{plural(data.candidates.length, 'candidate')}</strong>
      <span className="muted">The tumour's own variants, by tier and oncogenicity.</span>
      <span className="push row">
        {data.tumour_type && <TumourTypeMatch type={data.tumour_type} />}
        <Link to={intakeLink(scope)}>{data.tumour_type ? 'Edit' : 'Add the tumour type'}</Link>
      </span>
    </>
  );
  const callColumns = ({ variant }: Pick<Candidate, 'variant'>): Column[] =>
    [CONSEQUENCE_COLUMN, ...sampleColumns(variant, scope.patient)].map((column) => ({
      ...column,
      secondary: true,
    }));
  return (
    <Workspace scope={scope} toolbar={toolbar}>
      <Loaded from={ranking}>
        {({ candidates, germline, warnings }) => (
          <>
            <Warnings warnings={warnings} />
            {candidates.length > 0 ? (
              <VariantTable
                scope={scope}
                rows={candidates}
                columns={[...somaticColumns(scope), ...callColumns(candidates[0])]}
              />
            ) : (
              <Empty title="No candidate">
                The tumour has no rare call of its own that may change a gene.
              </Empty>
            )}
            {!!germline?.length && (
              <VariantTable
                scope={scope}
                rows={germline}
                columns={[...germlineColumns(scope), ...callColumns(germline[0])]}
              />
            )}
          </>
        )}
      </Loaded>
    </Workspace>
  );
}

import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { SearchResult } from '../../api/allele-index/schemas.js';
import { casePath } from '../../client/cases.js';
import { jobLink, usePlace } from '../app/location.js';
import { usePages } from '../app/requests.js';
import { AssemblyField } from '../ui/AssemblyField.js';
import { alleleName, consequenceName, plural, regionName, withoutAccession } from '../ui/format.js';
import { Field, Form, Select, textOf } from '../ui/forms.js';
import { Pager, Section, Table } from '../ui/layout.js';
import { Empty, Loaded, Warnings } from '../ui/notices.js';
import { Zygosity } from '../variants/cells.js';

const KINDS = { variant: 'Variant', gene: 'Gene', region: 'Region' };

export function CarriersTab(): ReactNode {
  const { query, changeQuery } = usePlace();
  const { by = 'variant', text, assembly } = query;
  const search = async (values: FormData): Promise<void> =>
    changeQuery({
      by: textOf(values, 'by'),
      text: textOf(values, 'text'),
      assembly: textOf(values, 'assembly'),
    });
  return (
    <div className="page">
      <Section title="Search across cases">
        <Form key={`${by} ${text}`} submit="Search" unsaved={false} onSubmit={search}>
          <div className="fields">
            <Field label="Search by">
              <Select name="by" options={KINDS} defaultValue={by} />
            </Field>
            <Field
              label="Name or place"
              hint="Such as BRCA1:c.5266dup, rs80357906, BRCA1 or 17:43,044,295-43,125,483."
            >
              <input name="text" required spellCheck={false} defaultValue={text} />
            </Field>
            <AssemblyField />
          </div>
        </Form>
      </Section>
      {text && <Carriers query={{ [by]: text, assembly }} />}
    </div>
  );
}

function Carriers({ query }: { query: Record<string, string> }): ReactNode {
  const pages = usePages<SearchResult>('/api/variants/search', query);
  return (
    <Section title="Carriers" aside={<Pager pages={pages} />}>
      <Loaded from={pages}>
        {({ observations, jobs_searched, warnings }) => (
          <>
            <Warnings warnings={warnings} />
            {observations.length === 0 ? (
              <Empty title={`No carrier in the ${plural(jobs_searched, 'job')} searched`}>
                A file that has no record of it may not have covered it.
              </Empty>
            ) : (
              <Table
                rows={observations}
                columns={{
                  Variant: ({ job_id, variant: { row_id, gene, hgvsc, sv, ...allele } }) => (
                    <Link to={jobLink(job_id, 'variants', { open: row_id })}>
                      {gene}{' '}
                      {sv
                        ? `${sv.type} ${regionName({ ...sv, chrom: allele.chrom! })}`
                        : hgvsc
                          ? withoutAccession(hgvsc)
                          : alleleName(allele)}
                    </Link>
                  ),
                  Consequence: ({ variant }) => variant.consequence?.map(consequenceName).join(', '),
                  Case: ({ case_id, case_name, job_name }) =>
                    case_id ? <Link to={casePath(case_id)}>{case_name}</Link> : job_name,
                  Person: ({ patient_id, person, sample, affected }) => (
                    <>
                      {patient_id ?? person ?? sample}{' '}
                      {affected !== null && (
                        <span className="muted">{affected ? 'affected' : 'unaffected'}</span>
                      )}
                    </>
                  ),
                  Call: ({ genotype }) => <Zygosity genotype={genotype} />,
                }}
              />
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}

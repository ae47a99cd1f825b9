import type { ReactNode } from 'react';
import type { LiteratureView } from '../../api/literature/schemas.js';
import type { ReviewerChange } from '../../genomics/classification/result.js';
import { useAction, useApi } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { plural, words } from '../ui/format.js';
import { Field, Form, splitGenes, textOf } from '../ui/forms.js';
import { Section } from '../ui/layout.js';
import { ErrorNotice, Loaded, Warnings } from '../ui/notices.js';
import { Paper } from './Paper.js';

const POLL_MS = 1000;

interface Props {
  /** Of the classification. */
  path: string;
  onUse: (changes: ReviewerChange[]) => void;
}

const named = (criteria: LiteratureView['criteria']): string =>
  criteria.map(({ code, strength }) => `${code} ${words(strength!)}`).join(', ') || 'no criterion';

export function Literature({ path: classificationPath, onUse }: Props): ReactNode {
  const { connection } = useSession();
  const path = `${classificationPath}/papers`;
  const literature = useApi<LiteratureView>(path, {
    pollMs: ({ status }) => (status === 'reading' ? POLL_MS : 0),
  });
  const searching = useAction();
  const add = async (values: FormData): Promise<void> => {
    for (const file of values.getAll('files') as File[])
      if (file.name) await connection.upload(`${path}/upload`, file);
    const pubmed_ids = splitGenes(textOf(values, 'ids').replace(/PMID:?/gi, ' '));
    if (pubmed_ids.length > 0) await connection.json('POST', path, { pubmed_ids });
  };
  return (
    <Section title="Papers">
      <Loaded from={literature} className="loaded stack">
        {({ status, progress, may_search, search, papers, criteria, criteria_if_accepted, warnings }) => (
          <>
            <Warnings warnings={warnings} />
            {status === 'reading' && <progress aria-label="Papers read" value={progress} />}
            {search?.status === 'done' && (
              <p className="muted">
                Europe PMC lists {plural(search.hits!, 'paper')}. The most relevant are read.
              </p>
            )}
            {papers.map((paper) => (
              <Paper key={paper.paper_id} path={path} paper={paper} />
            ))}
            {papers.some(({ observations }) => observations.length > 0) && (
              <div className="row">
                <span className="grow">
                  The accepted observations give {named(criteria)}.{' '}
                  <span className="muted">
                    All that are not struck would give {named(criteria_if_accepted)}.
                  </span>
                </span>
                <button disabled={criteria.length === 0} onClick={() => onUse(criteria as ReviewerChange[])}>
                  Use these criteria
                </button>
              </div>
            )}
            <Form
              clears
              submit="Read"
              onSubmit={add}
              aside={
                may_search && (
                  <button
                    type="button"
                    onClick={() => searching.run(() => connection.json('POST', path, { search: true }))}
                  >
                    Search Europe PMC
                  </button>
                )
              }
            >
              <div className="fields">
                <Field label="PDF or text files">
                  <input type="file" name="files" accept=".pdf,.txt" multiple />
                </Field>
                <Field label="PubMed ids">
                  <input name="ids" />
                </Field>
              </div>
            </Form>
            <ErrorNotice error={searching.error} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

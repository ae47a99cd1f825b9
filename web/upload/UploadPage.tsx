import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { withQuery } from '../../client/connection.js';
import { usePlace } from '../app/location.js';
import { PageTitle } from '../ui/layout.js';
import { Destination } from './destination.js';
import { ReadsForm } from './ReadsForm.js';
import { VariantFileForm } from './VariantFileForm.js';

export function UploadPage(): ReactNode {
  const { input, ...query } = usePlace().query;
  const isReads = input === 'reads';
  return (
    <div className="page narrow">
      <PageTitle>New job</PageTitle>
      <h1>New job</h1>
      <Destination />
      <div className="section">
        <nav className="tabs" aria-label="Input">
          <Link to={withQuery('/upload', query)} aria-current={isReads ? undefined : 'page'}>
            Variant file
          </Link>
          <Link
            to={withQuery('/upload', { ...query, input: 'reads' })}
            aria-current={isReads ? 'page' : undefined}
          >
            Sequencing reads
          </Link>
        </nav>
        {isReads ? <ReadsForm /> : <VariantFileForm />}
      </div>
    </div>
  );
}

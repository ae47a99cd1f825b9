import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { usePlace } from '../app/location.js';
import { PageTitle } from '../ui/layout.js';
import { ReadsForm } from './ReadsForm.js';
import { VariantFileForm } from './VariantFileForm.js';

export function UploadPage(): ReactNode {
  const isReads = usePlace().query.input === 'reads';
  return (
    <div className="page narrow">
      <PageTitle>New job</PageTitle>
      <h1>New job</h1>
      <div className="section">
        <nav className="tabs" aria-label="Input">
          <Link to="/upload" aria-current={isReads ? undefined : 'page'}>
            Variant file
          </Link>
          <Link to="/upload?input=reads" aria-current={isReads ? 'page' : undefined}>
            Sequencing reads
          </Link>
        </nav>
        {isReads ? <ReadsForm /> : <VariantFileForm />}
      </div>
    </div>
  );
}

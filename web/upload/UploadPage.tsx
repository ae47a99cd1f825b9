import type { ReactNode } from 'react';
import { linkTo, usePlace } from '../app/location.js';
import { ReadsForm } from './ReadsForm.js';
import { VariantFileForm } from './VariantFileForm.js';

export function UploadPage(): ReactNode {
  const isReads = usePlace().query.input === 'reads';
  return (
    <div className="page narrow">
      <h1>New job</h1>
      <div className="section">
        <nav className="tabs" aria-label="Input">
          <a href={linkTo('/upload')} aria-current={isReads ? undefined : 'page'}>
            Variant file
          </a>
          <a href={linkTo('/upload', { input: 'reads' })} aria-current={isReads ? 'page' : undefined}>
            Sequencing reads
          </a>
        </nav>
        {isReads ? <ReadsForm /> : <VariantFileForm />}
      </div>
    </div>
  );
}

import type { KeyboardEvent, ReactNode } from 'react';
import type { JobView } from '../../api/jobs/schemas.js';
import { usePlace } from '../app/location.js';
import { useKeptScroll } from '../app/remembered.js';
import { VariantPanel } from '../variant/VariantPanel.js';

interface Props {
  job: JobView;
  filters?: ReactNode;
  toolbar: ReactNode;
  pageNumber?: number;
  children: ReactNode;
}

/** A list of variants, between its filters and the variant that is open. */
export function Workspace({ job, filters, toolbar, pageNumber, children }: Props): ReactNode {
  const { path, query, changeQuery } = usePlace();
  const { open, ...listQuery } = query;
  const scroll = useKeptScroll(JSON.stringify([path, listQuery, pageNumber]));

  const close = (): void => {
    document.querySelector<HTMLElement>('.variant-table tr[aria-current=true]')?.focus();
    changeQuery({ open: null });
  };
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if (key === 'Escape' && open !== undefined && !document.querySelector('dialog[open]')) close();
  };
  return (
    <div className="workspace" onKeyDown={onKeyDown}>
      {filters}
      <div className="variant-list">
        <div className="toolbar row">{toolbar}</div>
        <div className="scrolling" {...scroll}>
          {children}
        </div>
      </div>
      {open !== undefined && <VariantPanel key={open} job={job} rowId={Number(open)} onClose={close} />}
    </div>
  );
}

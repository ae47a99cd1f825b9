import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import type { JobView } from '../../api/jobs/schemas.js';
import { changeQuery, usePlace } from '../app/location.js';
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
  const { open, ...listQuery } = usePlace().query;
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => void list.current!.scrollTo(0, 0), [pageNumber, JSON.stringify(listQuery)]);

  const close = (): void => {
    list.current!.querySelector<HTMLElement>('tr[aria-current=true]')?.focus();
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
        <div className="scrolling" ref={list}>
          {children}
        </div>
      </div>
      {open !== undefined && <VariantPanel key={open} job={job} rowId={Number(open)} onClose={close} />}
    </div>
  );
}

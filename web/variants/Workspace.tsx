import type { KeyboardEvent, ReactNode } from 'react';
import { usePlace } from '../app/location.js';
import { useKeptScroll } from '../app/remembered.js';
import type { Scope } from '../app/scope.js';
import { VariantPanel } from '../variant/VariantPanel.js';

interface Props {
  scope: Scope;
  filters?: ReactNode;
  toolbar: ReactNode;
  pageNumber?: number;
  children: ReactNode;
}

/** A list of variants, between its filters and the variant that is open. */
export function Workspace({ scope, filters, toolbar, pageNumber, children }: Props): ReactNode {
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
      {open !== undefined && <VariantPanel key={open} scope={scope} rowKey={open} onClose={close} />}
    </div>
  );
}

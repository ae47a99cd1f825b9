import type { ReactNode } from 'react';
import { BiomarkerTables } from '../tumour/BiomarkerTables.js';
import { TabbedPage } from '../ui/TabbedPage.js';
import { CarriersTab } from './CarriersTab.js';
import { ImportTab } from './ImportTab.js';
import { VerdictsTab } from './VerdictsTab.js';

const TABS = {
  carriers: <CarriersTab />,
  verdicts: <VerdictsTab />,
  import: <ImportTab />,
  biomarkers: (
    <div className="page narrow">
      <BiomarkerTables />
    </div>
  ),
};

export function KnowledgePage(): ReactNode {
  return (
    <div className="screen">
      <TabbedPage name="The laboratory's knowledge" path="/knowledge" tabs={TABS}>
        {null}
      </TabbedPage>
    </div>
  );
}

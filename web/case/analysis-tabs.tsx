import type { Scope } from '../app/scope.js';
import { Classifications } from '../classification/Classifications.js';
import { ReportTab } from '../report/ReportTab.js';
import { SomaticCandidates } from '../tumour/SomaticCandidates.js';
import { TherapiesTab } from '../tumour/TherapiesTab.js';
import type { Tabs } from '../ui/TabbedPage.js';
import { VariantsTab } from '../variants/VariantsTab.js';
import { CandidatesTab } from './CandidatesTab.js';

/** From variants to the report, the same for a case and for a job by itself. */
export function analysisTabs(scope: Scope): Tabs {
  return {
    variants: <VariantsTab scope={scope} />,
    candidates: scope.isSomatic ? <SomaticCandidates scope={scope} /> : <CandidatesTab scope={scope} />,
    ...(scope.isSomatic && { therapies: <TherapiesTab scope={scope} /> }),
    classifications: <Classifications scope={scope} />,
    report: <ReportTab scope={scope} />,
  };
}

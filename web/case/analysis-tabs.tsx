import type { Scope } from '../app/scope.js';
import { Classifications } from '../classification/Classifications.js';
import { ReportTab } from '../report/ReportTab.js';
import type { Tabs } from '../ui/TabbedPage.js';
import { VariantsTab } from '../variants/VariantsTab.js';
import { CandidatesTab } from './CandidatesTab.js';

/** From variants to the report, the same for a case and for a job by itself. */
export function analysisTabs(scope: Scope): Tabs {
  return {
    variants: <VariantsTab scope={scope} />,
    candidates: <CandidatesTab scope={scope} />,
    classifications: <Classifications scope={scope} />,
    report: <ReportTab scope={scope} />,
  };
}

import { invalidField } from '../../common/problem.js';
import type { Caller } from '../../storage/accounts/key-store.js';
import { inTransaction } from '../../storage/database.js';
import { DraftStore } from '../../storage/reports/draft-store.js';
import type { Interpretation } from '../../storage/reviews/verdict.js';
import { VerdictStore } from '../../storage/reviews/verdict-store.js';
import type { Case } from '../case.js';
import type { Lab } from '../lab.js';
import { requireReviewer } from '../roles.js';
import { draftReport } from './draft.js';
import { premiseOf } from './readiness.js';
import type { Finding } from './report.js';

/** Null or no text brings back the generated one. */
export interface DraftEdits {
  conclusion?: string | null;
  /** By `finding_id`. */
  interpretations?: Record<string, string | null>;
}

export async function editDraft(
  lab: Lab,
  caller: Caller,
  ofCase: Case,
  { conclusion, interpretations = {} }: DraftEdits,
): Promise<void> {
  const author = requireReviewer(caller, "Editing a report's text");
  const { findings } = await draftReport(lab, ofCase);
  const about = (text: string | null, subject: Finding[]): Interpretation | null =>
    text ? { text, author, written_for: premiseOf(subject) } : null;
  await inTransaction(lab.database, async (connection) => {
    if (conclusion !== undefined)
      await new DraftStore(connection).setConclusion(ofCase.id, about(conclusion, findings));
    for (const [id, text] of Object.entries(interpretations)) {
      const finding = findings.find(({ finding_id }) => finding_id === id);
      if (!finding)
        throw invalidField('interpretations', `the draft has no finding with the finding_id ${id}`);
      await new VerdictStore(connection).setInterpretation(id, about(text, [finding]));
    }
  });
}

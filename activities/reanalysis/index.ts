import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import type { Case } from '../../cases/case.js';
import { findCase } from '../../cases/find-case.js';
import { readPolicy } from '../../cases/policy.js';
import { failure, jobsToReanalyse, newCandidates } from '../../cases/reanalysis/candidates.js';
import { changedEvidence } from '../../cases/reanalysis/changed-evidence.js';
import { ASSEMBLIES } from '../../common/assembly.js';
import { builtFile } from '../../common/paths.js';
import { asProblem } from '../../common/problem.js';
import { submitReanalysis } from '../../runtime/job-submission.js';
import type { Services } from '../../runtime/services.js';
import { AlertStore, type CaseRef } from '../../storage/cases/alert-store.js';
import { plainActivity } from '../job-activity.js';
import { postWebhook } from '../transfer/post-webhook.js';

export interface ReanalysisActivities {
  updateReference(): Promise<void>;
  nextCaseToReanalyse(accountId: string | null, afterId: string): Promise<CaseRef | null>;
  /** Raises the alerts that need no job, and starts the jobs. */
  beginCaseReanalysis(ref: CaseRef): Promise<void>;
  /** False while a job is still running. */
  finishCaseReanalysis(ref: CaseRef): Promise<boolean>;
  announceAlerts(ref: CaseRef): Promise<void>;
}

/** In a process of its own, since converting a file would hold up this worker's other steps. */
async function updateReference({ bundles, home }: Services, signal: AbortSignal): Promise<void> {
  for (const assembly of ASSEMBLIES) {
    if ((await bundles.current(assembly))?.synthetic !== false) continue;
    const args = [builtFile('cli/main.js'), 'data', 'update', '--assembly', assembly];
    await promisify(execFile)(process.execPath, args, {
      signal,
      env: { ...process.env, VARLOOM_HOME: home },
    });
  }
}

export function reanalysisActivities(services: Services): ReanalysisActivities {
  const alerts = new AlertStore(services.database);
  /** A refusal that no retry would cure becomes an alert. A case that was erased meanwhile is passed over. */
  const inCase = (work: (ofCase: Case, ref: CaseRef, signal: AbortSignal) => Promise<boolean>) =>
    plainActivity(services, async (signal, ref: CaseRef) => {
      try {
        return await work(await findCase(services, ref.accountId, ref.caseId), ref, signal);
      } catch (error) {
        const problem = asProblem(error);
        if (problem === null || problem.retryable) throw error;
        const identity = `${problem.code} ${new Date().toISOString().slice(0, 7)}`;
        if (problem.code !== 'not_found')
          await alerts.raise(ref, [
            failure(identity, `The case could not be reanalysed. ${problem.message}`),
          ]);
        return true;
      }
    });
  const begin = inCase(async (ofCase, ref, signal) => {
    await alerts.raise(ref, await changedEvidence(services, ofCase));
    const account = await services.accounts.byId(ref.accountId);
    for (const earlier of await jobsToReanalyse(services, ofCase, signal))
      await submitReanalysis(services, { account, id: randomUUID() }, earlier, { options: earlier.options });
    return true;
  });
  return {
    updateReference: plainActivity(services, (signal) => updateReference(services, signal)),
    nextCaseToReanalyse: (accountId, afterId) => alerts.nextCase(accountId, afterId),
    beginCaseReanalysis: async (ref) => void (await begin(ref)),
    finishCaseReanalysis: inCase(async (ofCase, ref, signal) => {
      const found = await newCandidates(services, ofCase, signal);
      if (found === null) return false;
      await alerts.raise(ref, found);
      await alerts.forgetBaseline(ref.caseId);
      return true;
    }),
    announceAlerts: plainActivity(services, async (signal, { accountId, caseId }: CaseRef) => {
      const { alert_webhook_url: url } = await readPolicy(services.database, accountId);
      for (const { id, kind } of await alerts.unannounced(caseId)) {
        const event = { type: `case.${kind}`, case_id: caseId, alert_id: id };
        if (url) await postWebhook(services, { accountId, url, id, event }, signal);
        await alerts.markAnnounced(id);
      }
    }),
  };
}

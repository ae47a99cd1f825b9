import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { Context } from '@temporalio/activity';
import { settingOf } from '../../cases/reviews/classify-in-case.js';
import type { Warning } from '../../common/warning.js';
import { withoutAdvice } from '../../genomics/classification/model/advice.js';
import type { ClassificationRequest } from '../../genomics/classification/request.js';
import type { Services } from '../../runtime/services.js';
import {
  type BatchRequest,
  BatchStore,
  type ClassifiedMember,
} from '../../storage/classification/batch-store.js';
import { withHeartbeat } from '../job-activity.js';
import { RuleRunner } from './rules.js';

const MEMBERS_AN_ACTIVITY = 2500;
const MEMBERS_A_WRITE = 100;
/** Reading a case's calls takes a hundred times as long as the rules do. */
const MOST_MEMBERS_WITH_CASE = 200;

const CASE_NOT_READ: Warning = {
  code: 'case_data_not_used',
  message: `A batch of more than ${MOST_MEMBERS_WITH_CASE} variants does not read the genotypes of its case or job. Classify this variant by itself before you sign it.`,
};

async function classifyMembers(
  rules: RuleRunner,
  { shared, members }: BatchRequest,
  warnings: Warning[],
): Promise<ClassifiedMember[]> {
  const classified: ClassifiedMember[] = [];
  for (const member of members) {
    const request = { ...shared, ...member } as ClassificationRequest;
    const outcome = await rules.run(request);
    if (outcome.result) outcome.result = withoutAdvice(outcome.result, request, 'A batch asks no model');
    outcome.result?.warnings.push(...warnings);
    classified.push({ request, outcome });
    // A variant takes about a millisecond, which is then the longest that a request or a heartbeat waits.
    await yieldToOthers();
  }
  return classified;
}

/** Carries a batch on from what is stored, and gives how many variants remain. */
export function classifyBatchPart(services: Services, id: string): Promise<number> {
  const { cancellationSignal } = Context.current();
  return withHeartbeat(async () => {
    const store = new BatchStore(services.database);
    const [batch, request] = await Promise.all([store.find(id), store.request(id)]);
    if (batch === null || request === null) return 0;
    const setting = await settingOf(services, batch);
    const skipsCase = setting.ofCase !== null && batch.total > MOST_MEMBERS_WITH_CASE;
    const rules = new RuleRunner(services, skipsCase ? { ...setting, ofCase: null } : setting);
    const warnings = skipsCase ? [CASE_NOT_READ] : [];
    const end = Math.min(batch.total, batch.done + MEMBERS_AN_ACTIVITY);
    let { done } = batch;
    while (done < end) {
      cancellationSignal.throwIfAborted();
      const members = request.members.slice(done, Math.min(end, done + MEMBERS_A_WRITE));
      if (
        !(await store.addMembers(
          batch,
          done,
          await classifyMembers(rules, { ...request, members }, warnings),
        ))
      )
        break;
      done += members.length;
    }
    return batch.total - done;
  });
}

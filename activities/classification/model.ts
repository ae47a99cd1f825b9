import { ApplicationFailure, Context } from '@temporalio/activity';
import { factsForModel } from '../../cases/reviews/classify-in-case.js';
import { withAdvice } from '../../genomics/classification/model/advice.js';
import { promptFor } from '../../genomics/classification/model/prompt.js';
import { retryDelayMs } from '../../genomics/classification/model/retries.js';
import { readModelSettings } from '../../genomics/classification/model/settings.js';
import type { Question } from '../../genomics/classification/model/types.js';
import type { Services } from '../../runtime/services.js';
import type { Classification } from '../../storage/classification/classification.js';
import { ClassificationStore } from '../../storage/classification/classification-store.js';
import { withHeartbeat } from '../job-activity.js';

async function questionOf(services: Services, stored: Classification): Promise<Question> {
  const { modelTask, result, request } = stored;
  return { ...modelTask!, result: result!, text: request, caseFacts: await factsForModel(services, stored) };
}

/** One call to the model, stored whatever comes of it. A failure tells Temporal whether and when to try again. */
export async function askModel(services: Services, id: string): Promise<void> {
  const { database, logger } = services;
  const { cancellationSignal, info } = Context.current();
  const store = new ClassificationStore(database);
  const stored = await store.find(id);
  if (stored?.status !== 'running' || stored.modelAttempts.some(({ outcome }) => outcome === 'answered'))
    return;

  const question = await questionOf(services, stored);
  const attempt = await withHeartbeat(async () => {
    // Loaded here, so that a service with no model never pays for the package.
    const { askOnce } = await import('../../genomics/classification/model/chat.js');
    return askOnce(readModelSettings(), question, promptFor(question), cancellationSignal);
  });
  await store.addModelAttempt(id, attempt);
  const { outcome, http_status, usage } = attempt;
  const fields = { classification_id: id, model: question.model, outcome, http_status, ...usage };
  logger[outcome === 'answered' ? 'info' : 'warn'](fields, 'model asked');
  if (outcome === 'answered') return;

  const remainingMs = info.scheduledTimestampMs + question.budgetMs - Date.now();
  const delay = retryDelayMs([...stored.modelAttempts, attempt], remainingMs);
  throw ApplicationFailure.create({
    type: outcome,
    message: outcome,
    nonRetryable: delay === null,
    nextRetryDelay: delay ?? undefined,
  });
}

export async function combineWithModel(services: Services, id: string): Promise<void> {
  const store = new ClassificationStore(services.database);
  const stored = await store.find(id);
  if (stored?.status !== 'running') return;
  await store.advance(id, 'running', 'completed', {
    result: withAdvice(await questionOf(services, stored), stored.modelAttempts),
  });
}

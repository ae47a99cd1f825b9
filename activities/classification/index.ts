import { ApplicationFailure, CancelledFailure, Context } from '@temporalio/activity';
import { activitySeconds } from '../../runtime/metrics.js';
import type { Services } from '../../runtime/services.js';
import { activityFailure, problemOfActivity } from '../job-activity.js';
import { classifyBatchPart } from './batch.js';
import { askModel, combineWithModel } from './model.js';
import { recordReviewSignal } from './review-signal.js';
import { applyRules } from './rules.js';

type Step<Arguments extends unknown[], Result> = (id: string, ...args: Arguments) => Promise<Result>;

/** Times a step, and lets only an error's code into the history and the log. */
function activity<Arguments extends unknown[], Result>(
  services: Services,
  step: (services: Services, id: string, ...args: Arguments) => Promise<Result>,
): Step<Arguments, Result> {
  return async (id, ...args) => {
    const { cancellationSignal, info } = Context.current();
    const stopTimer = activitySeconds.startTimer({ activity: info.activityType });
    try {
      const result = await step(services, id, ...args);
      stopTimer({ outcome: 'completed' });
      return result;
    } catch (error) {
      stopTimer({ outcome: cancellationSignal.aborted ? 'cancelled' : 'failed' });
      if (cancellationSignal.aborted) throw new CancelledFailure('cancelled');
      if (error instanceof ApplicationFailure) throw error;
      const problem = problemOfActivity(error);
      const fields = { classification_id: id, activity: info.activityType, code: problem.code, err: error };
      services.logger[problem.code === 'internal_error' ? 'error' : 'warn'](fields, 'activity failed');
      throw activityFailure(problem);
    }
  };
}

export interface ClassificationActivities {
  applyRules: Step<[], Awaited<ReturnType<typeof applyRules>>>;
  askModel: Step<[], void>;
  combineWithModel: Step<[], void>;
  recordReviewSignal: Step<[reviewId: string, signal: unknown], string>;
  classifyBatchPart: Step<[], number>;
}

export function classificationActivities(services: Services): ClassificationActivities {
  return {
    applyRules: activity(services, applyRules),
    askModel: activity(services, askModel),
    combineWithModel: activity(services, combineWithModel),
    recordReviewSignal: activity(services, recordReviewSignal),
    classifyBatchPart: activity(services, classifyBatchPart),
  };
}

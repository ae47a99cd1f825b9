import { type Setting, settingOf, withCaseFacts } from '../../cases/reviews/classify-in-case.js';
import { type Assembly, otherAssembly } from '../../common/assembly.js';
import { Problem, PROBLEM_STATUS, type ProblemData } from '../../common/problem.js';
import { classifyVariant } from '../../genomics/classification/classify.js';
import { withNoModel } from '../../genomics/classification/model/advice.js';
import { readModelSettings } from '../../genomics/classification/model/settings.js';
import type { ClassificationRequest } from '../../genomics/classification/request.js';
import type { ClassificationResult } from '../../genomics/classification/result.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import type { Services } from '../../runtime/services.js';
import type { Outcome } from '../../storage/classification/classification.js';
import { ClassificationStore } from '../../storage/classification/classification-store.js';
import { problemOfActivity } from '../job-activity.js';

function withCandidates(problem: ProblemData): ProblemData {
  if (PROBLEM_STATUS[problem.code] !== 422) return problem;
  return { ...problem, extensions: { candidates: [], ...problem.extensions } };
}

/** Applies the rules with the bundles that are current when it first needs them. */
export class RuleRunner {
  private readonly bundles = new Map<Assembly, Bundle>();

  constructor(
    private readonly services: Services,
    private readonly setting: Setting,
  ) {}

  /** Throws only for an outage. Any other fault is the outcome of this one request. */
  async run(request: ClassificationRequest): Promise<Outcome> {
    try {
      const bundle = await this.bundle(request.assembly);
      const alone = await this.classify(bundle, request);
      return { result: await withCaseFacts(this.services, this.setting, bundle, request, alone) };
    } catch (error) {
      const problem = problemOfActivity(error);
      if (problem.retryable) throw error;
      if (problem.code === 'internal_error') this.services.logger.error({ err: error }, 'the rules failed');
      return { error: withCandidates(problem.data) };
    }
  }

  private async classify(bundle: Bundle, request: ClassificationRequest): Promise<ClassificationResult> {
    const { options } = this.setting;
    try {
      return classifyVariant(bundle, request, options);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      // The other bundle only explains a refusal, and opening it may mean fetching it.
      const otherBundle = await this.bundle(otherAssembly(request.assembly)).catch(() => null);
      return classifyVariant(bundle, request, { ...options, otherBundle });
    }
  }

  private async bundle(assembly: Assembly): Promise<Bundle> {
    if (!this.bundles.has(assembly)) {
      const { id } = await this.services.bundles.requireCurrent(assembly);
      this.bundles.set(assembly, await this.services.bundles.open(id));
    }
    return this.bundles.get(assembly)!;
  }
}

/** Resolves the variant, gathers its evidence and judges it. `modelBudgetMs` is set if a model is still to be asked. */
export async function applyRules(
  services: Services,
  id: string,
): Promise<{ isClassified: boolean; modelBudgetMs: number | null }> {
  const store = new ClassificationStore(services.database);
  const stored = await store.find(id);
  if (stored === null) return { isClassified: false, modelBudgetMs: null };
  const { request, modelTask } = stored;
  let { status } = stored;
  if (status === 'queued') {
    const outcome = await new RuleRunner(services, await settingOf(services, stored)).run(request);
    if (outcome.result && !modelTask)
      outcome.result = withNoModel(outcome.result, request, readModelSettings());
    status = outcome.error ? 'failed' : modelTask ? 'running' : 'completed';
    await store.advance(id, 'queued', status, outcome);
  }
  return {
    isClassified: status !== 'failed',
    modelBudgetMs: status === 'running' ? modelTask!.budgetMs : null,
  };
}

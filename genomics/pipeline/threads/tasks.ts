import type { ProblemData } from '../../../common/problem.js';

/** What a pool thread can do. Each is loaded when it is first asked for. */
const LOADERS = {
  plan: async () => (await import('../plan/plan-file.js')).planFile,
  annotate: async () => (await import('../shard/annotate-part.js')).annotatePart,
  join: async () => (await import('../join/join-parts.js')).joinParts,
  split: async () => (await import('../split/split-group.js')).splitGroup,
};

export type TaskName = keyof typeof LOADERS;
type TaskFunction<Name extends TaskName> = Awaited<ReturnType<(typeof LOADERS)[Name]>>;
export type TaskInput<Name extends TaskName> = Parameters<TaskFunction<Name>>[0];
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<TaskFunction<Name>>>;

export interface TaskRequest {
  name: TaskName;
  input: unknown;
}

export type TaskReply =
  | { kind: 'progress'; fraction: number }
  | { kind: 'result'; result: unknown }
  | { kind: 'problem'; problem: ProblemData }
  | { kind: 'error'; error: unknown };

export async function performTask(
  { name, input }: TaskRequest,
  onProgress: (fraction: number) => void,
): Promise<unknown> {
  const task = await LOADERS[name]();
  return task(input as never, { onProgress });
}

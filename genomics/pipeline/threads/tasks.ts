import { taskHandler } from '../../../common/thread-tasks.js';

const TASKS = {
  plan: async () => (await import('../plan/plan-file.js')).planFile,
  annotate: async () => (await import('../shard/annotate-part.js')).annotatePart,
  join: async () => (await import('../join/join-parts.js')).joinParts,
  split: async () => (await import('../split/split-group.js')).splitGroup,
};

export type PipelineTasks = typeof TASKS;

export default taskHandler(TASKS);

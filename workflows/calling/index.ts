import type { CallingActivities } from '../../activities/calling/index.js';
import type { JobStart, JobState } from '../../common/job-state.js';
import type { JobRun } from '../jobs/job-run.js';
import { runJob } from '../jobs/run-job.js';
import { activitiesOn } from '../proxies.js';
import { processVariantFile, variantFileSteps } from '../variant-files/index.js';

function callingSteps({ callsStructural }: JobStart): string[] {
  return [
    'check_reads',
    'index',
    'align',
    'coverage',
    'call',
    ...(callsStructural ? ['call_sv'] : []),
    'gather',
  ];
}

/** From reads to a VCF, which then goes the way of an uploaded one. A step that an earlier attempt finished returns at once. */
async function callVariants(run: JobRun): Promise<void> {
  const { job } = run;
  const calling = activitiesOn<CallingActivities>('calling');

  const samples = await run.step('check_reads', async () => {
    const positions = await calling.checkTargets(job);
    await run.forEach(positions, (sample) => calling.checkReads(job, sample));
    return positions;
  });
  await run.step('index', () => calling.buildIndex(job));
  await run.step('align', () => run.forEach(samples, (sample) => calling.alignReads(job, sample)));
  await run.step('coverage', () => run.forEach(samples, (sample) => calling.measureDepth(job, sample)));
  await run.step('call', async () => {
    const shards = await calling.scatterRegions(job);
    await run.forEach(shards, (shard) => calling.callRegions(job, shard));
  });
  if (run.start.callsStructural) await run.step('call_sv', () => calling.callStructural(job));
  const vcfKey = await run.step('gather', () => calling.gatherCalls(job));
  await processVariantFile(run, vcfKey);
}

export function callingJob(start: JobStart): Promise<JobState> {
  return runJob(start, [...callingSteps(start), ...variantFileSteps(start)], callVariants);
}

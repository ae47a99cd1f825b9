import { setTimeout } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Assembly } from '../../common/assembly.js';
import { asProblem, Problem } from '../../common/problem.js';
import type { Warning } from '../../common/warning.js';
import { AlleleIndexStore, blobOfSegment, type Segment } from '../../storage/allele-index/index-store.js';
import { readRoster, rosterVersion } from '../../storage/allele-index/roster.js';
import { checkedPath } from '../../storage/blobs/checked.js';
import type { Lab } from '../lab.js';
import { Census } from './census.js';

export interface IndexScope {
  accountId: string;
  assembly: Assembly;
  signal?: AbortSignal;
}

export interface OpenIndex {
  census: Census;
  /** The assembly's segments on this machine. */
  paths: string[];
  warnings: Warning[];
}

/** After an upgrade or a restore, a request waits for the index where it is nearly whole. */
const WAIT = { forJobs: 25, milliseconds: 10_000, betweenLooks: 200 };
const ATTEMPTS = 3;

const censuses = new LRUCache<string, Census>({
  maxSize: 200_000,
  sizeCalculation: ({ roster }) => roster.jobs.length + 1,
});
const waitedFor = new WeakSet<Census>();

async function currentCensus({ database }: Lab, accountId: string): Promise<Census> {
  const known = censuses.get(accountId);
  if (known?.roster.version === (await rosterVersion(database, accountId))) return known;
  const census = new Census(await readRoster(database, accountId));
  censuses.set(accountId, census);
  return census;
}

async function settledCensus(lab: Lab, { accountId, signal }: IndexScope): Promise<Census> {
  for (
    const deadline = Date.now() + WAIT.milliseconds;
    ;
    await setTimeout(WAIT.betweenLooks, null, { signal })
  ) {
    const census = await currentCensus(lab, accountId);
    const coming = census.pending.filter(({ isPutOff }) => !isPutOff).length;
    if (Date.now() > deadline) waitedFor.add(census);
    if (coming === 0 || coming > WAIT.forJobs || waitedFor.has(census)) return census;
  }
}

/** Null where one is missing or damaged. That one is dropped, so that its jobs are indexed again. */
export async function segmentPaths(
  lab: Lab,
  segments: readonly Segment[],
  signal?: AbortSignal,
): Promise<string[] | null> {
  const paths = await Promise.all(
    segments.map((segment) =>
      checkedPath(lab.blobs, blobOfSegment(segment), signal).catch(async (error: unknown) => {
        if (asProblem(error)?.code !== 'data_damaged') throw error;
        await new AlleleIndexStore(lab.database).forget([segment]);
        return null;
      }),
    ),
  );
  return paths.every((path) => path !== null) ? paths : null;
}

function incomplete({ pending }: Census, assembly: Assembly): Warning[] {
  const count = pending.filter((job) => job.assembly === assembly).length;
  const message = `${count} of the account's jobs ${count === 1 ? 'is' : 'are'} not in the allele index yet, so their samples were not searched or counted.`;
  return count === 0 ? [] : [{ code: 'index_incomplete', message, count }];
}

/** Reads an account's index, and again where a merge or a deletion took a segment away meanwhile. */
export async function readIndex<Result>(
  lab: Lab,
  scope: IndexScope,
  read: (index: OpenIndex) => Promise<Result>,
): Promise<Result> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const census = await settledCensus(lab, scope);
    const segments = census.roster.segments.filter(({ assembly }) => assembly === scope.assembly);
    const paths = await segmentPaths(lab, segments, scope.signal);
    try {
      if (paths) return await read({ census, paths, warnings: incomplete(census, scope.assembly) });
    } catch (error) {
      const left = await new AlleleIndexStore(lab.database).existing(segments.map(({ prefix }) => prefix));
      if (left.size === segments.length) throw error;
    }
    censuses.delete(scope.accountId);
  }
  throw new Problem('unavailable', 'The allele index kept changing while it was read. Try again.', {
    retryAfterSeconds: 1,
  });
}

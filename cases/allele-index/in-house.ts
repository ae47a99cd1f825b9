import { LRUCache } from 'lru-cache';
import type { Warning } from '../../common/warning.js';
import {
  type CarrierCount,
  countCarriers,
  findCommonRows,
  type Population,
} from '../../storage/allele-index/counts.js';
import {
  hasKeys,
  keyText,
  type KeyCells,
  leftAligned,
  leftAlignedTable,
} from '../../storage/allele-index/keys.js';
import type { Job } from '../../storage/jobs/job.js';
import type { Lab } from '../lab.js';
import type { IndexedSample } from './census.js';
import { type OpenIndex, readIndex } from './open-index.js';
import { aligningBundle } from './upkeep.js';

export interface InHouse extends CarrierCount {
  /** How many people the counts are out of. */
  samples: number;
}

/** The case or job whose rows are looked at. */
export interface RowOwner {
  id: string;
  jobs: readonly Job[];
}

/** An analyst's filters show the same rows again and again. */
const countsByQuestion = new LRUCache<string, CarrierCount>({
  maxSize: 16 << 20,
  sizeCalculation: (_count, question) => question.length + 200,
});
const commonRowsByQuestion = new LRUCache<string, string>({
  maxSize: 32 << 20,
  sizeCalculation: (bits) => bits.length + 500,
});

function readOthers<Result>(
  lab: Lab,
  { id, jobs }: RowOwner,
  signal: AbortSignal | undefined,
  read: (people: IndexedSample[][], population: Population, index: OpenIndex) => Promise<Result>,
): Promise<Result> {
  const [{ accountId, options }] = jobs;
  return readIndex(lab, { accountId, assembly: options.assembly, signal }, (index) => {
    const others = index.census.others(options.assembly, { id, jobIds: jobs.map((job) => job.id) });
    const people = others.map((samples) => samples.map(({ slot }) => slot));
    return read(others, { paths: index.paths, people }, index);
  });
}

/** For each row, how many of the account's other people carry it. Null for a row that names no variant. */
export async function inHouseCounts(
  lab: Lab,
  owner: RowOwner,
  rows: readonly KeyCells[],
  signal?: AbortSignal,
): Promise<(InHouse | null)[]> {
  if (rows.length === 0) return [];
  const bundle = await aligningBundle(lab, owner.jobs);
  const aligned = bundle ? rows.map((row) => leftAligned(row, bundle)) : rows;
  return readOthers(lab, owner, signal, async (people, population, { census }) => {
    const asker = [census.roster.version, owner.id, ...owner.jobs.map(({ id }) => id)].join();
    const questions = aligned.map((row) => asker + keyText(row));
    const counts = questions.map((question) => countsByQuestion.get(question));
    const unknown = people.length === 0 ? [] : [...counts.keys()].filter((at) => !counts[at]);
    if (unknown.length > 0) {
      const wanted = unknown.map((at) => aligned[at]);
      const found = await lab.variantTables.query(
        (query) => countCarriers(query, population, wanted),
        owner.jobs[0].accountId,
        signal,
      );
      unknown.forEach((at, index) => countsByQuestion.set(questions[at], (counts[at] = found[index])));
    }
    // A file with no structural call at all says nothing of one.
    const withEvents = people.filter((samples) => samples.some(({ job }) => job.hasEvents)).length;
    return rows.map((row, at) => {
      if (!hasKeys(row)) return null;
      const samples = row.alt!.startsWith('<') ? withEvents : people.length;
      return { ...(counts[at] ?? { carriers: 0, homozygotes: 0 }), samples };
    });
  });
}

/** The rows of the owner's table that more than `most` other people carry, as the filter takes them. */
export async function commonRows(
  lab: Lab,
  owner: RowOwner,
  { path, most }: { path: string; most: number },
  signal?: AbortSignal,
): Promise<{ rows: string; warnings: Warning[] }> {
  if (owner.jobs.length === 0) return { rows: '', warnings: [] };
  const bundle = await aligningBundle(lab, owner.jobs);
  return readOthers(lab, owner, signal, async (people, population, { census, warnings }) => {
    if (people.length === 0) {
      const message =
        'The max_in_house_carriers filter has no data to go by: the account has no other people on this assembly.';
      return { rows: '', warnings: [...warnings, { code: 'filter_without_data', message }] };
    }
    const question = JSON.stringify([path, most, census.roster.version]);
    const rows =
      commonRowsByQuestion.get(question) ??
      (await lab.variantTables.readHeavily(
        path,
        async (table) =>
          findCommonRows(table, population, await leftAlignedTable(table, table.source, bundle), most),
        signal,
        owner.jobs[0].accountId,
      ));
    commonRowsByQuestion.set(question, rows);
    return { rows, warnings };
  });
}

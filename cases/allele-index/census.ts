import type { Assembly } from '../../common/assembly.js';
import type { Roster, RosterJob } from '../../storage/allele-index/roster.js';
import type { Person } from '../../storage/cases/case.js';
import { resolveLinks } from '../sample-links.js';

export interface CaseMember {
  caseId: string;
  caseName: string;
  person: Person;
}

export interface IndexedSample {
  slot: number;
  job: RosterJob;
  /** Null for a file without sample columns. */
  sample: string | null;
  /** Who it is in the first case that links it. */
  member: CaseMember | null;
}

/** Whose rows are looked at. They and their families are left out of the counts. */
export interface Own {
  /** A case's id or a job's. */
  id: string;
  jobIds: readonly string[];
}

function samplesOf({ samples }: RosterJob): (string | null)[] {
  return samples.length > 0 ? samples.map(({ name }) => name) : [null];
}

function sampleKey({ firstJobId }: RosterJob, sample: string | null): string {
  return JSON.stringify(['sample', firstJobId, sample]);
}

/**
 * Tells which of an account's samples are one person: a sample in a job and its reanalyses, a tumour and its normal, the
 * samples linked to one person of a case, and people with one `patient_id`. A sample's name alone joins nothing.
 */
export class Census {
  /** Completed jobs that are not in the index yet. */
  readonly pending: RosterJob[];
  private readonly sameAs = new Map<string, string>();
  private readonly jobs: Map<string, RosterJob>;
  /** The keys of the people of each case, and of each job with the cases that hold it. */
  private readonly circles = new Map<string, string[]>();
  private readonly bySlot = new Map<number, IndexedSample>();
  private readonly people = new Map<Assembly, Map<string, IndexedSample[]>>();

  constructor(readonly roster: Roster) {
    this.jobs = new Map(roster.jobs.map((job) => [job.id, job]));
    this.pending = roster.jobs.filter(({ firstSlot }) => firstSlot === null);
    for (const job of roster.jobs) this.joinTumourPair(job);
    const members = this.joinCases();
    // Of a job and its reanalyses, the newest stands for all.
    const indexed = roster.jobs.filter(({ firstSlot }) => firstSlot !== null);
    for (const job of new Map(indexed.map((one) => [one.firstJobId, one])).values()) {
      const people = this.people.get(job.assembly) ?? new Map<string, IndexedSample[]>();
      this.people.set(job.assembly, people);
      for (const [index, sample] of samplesOf(job).entries()) {
        const key = sampleKey(job, sample);
        const found = { slot: job.firstSlot! + index, job, sample, member: members.get(key) ?? null };
        this.bySlot.set(found.slot, found);
        people.set(this.personOf(key), [...(people.get(this.personOf(key)) ?? []), found]);
      }
    }
  }

  sampleIn(slot: number): IndexedSample {
    return this.bySlot.get(slot)!;
  }

  samplesOn(assembly: Assembly): IndexedSample[] {
    return [...this.bySlot.values()].filter(({ job }) => job.assembly === assembly);
  }

  /** The samples of each person who is of neither the same case nor the same job. */
  others(assembly: Assembly, { id, jobIds }: Own): IndexedSample[][] {
    const ofJobs = jobIds
      .flatMap((jobId) => this.jobs.get(jobId) ?? [])
      .flatMap((job) => samplesOf(job).map((sample) => sampleKey(job, sample)));
    const circle = this.circles.get(this.jobs.get(id)?.firstJobId ?? id) ?? [];
    const own = new Set([...circle, ...ofJobs].map((key) => this.personOf(key)));
    return [...(this.people.get(assembly) ?? [])].flatMap(([person, samples]) =>
      own.has(person) ? [] : [samples],
    );
  }

  private joinTumourPair(job: RosterJob): void {
    const [first, second] = job.samples;
    if (job.samples.length === 2 && [first.role, second.role].sort().join() === 'normal,tumor')
      this.join(sampleKey(job, first.name), sampleKey(job, second.name));
  }

  private joinCases(): Map<string, CaseMember> {
    const members = new Map<string, CaseMember>();
    for (const { id: caseId, details, links } of this.roster.cases) {
      const personKey = (id: string): string => JSON.stringify(['person', caseId, id]);
      const circle = details.people.map(({ id }) => personKey(id));
      for (const { id, patient_id } of details.people)
        if (patient_id !== null) this.join(personKey(id), JSON.stringify(['patient', patient_id]));
      const jobs = links.flatMap(({ jobId, samples }) => {
        const job = this.jobs.get(jobId);
        return job ? [{ job, linked: resolveLinks(details, { ...job, status: 'completed' }, samples) }] : [];
      });
      for (const { job, linked } of jobs) {
        // A file's samples may be relatives whom nobody has linked yet.
        circle.push(...samplesOf(job).map((sample) => sampleKey(job, sample)));
        for (const link of linked) {
          const key = sampleKey(job, link.sample);
          this.join(key, personKey(link.person));
          const person = details.people.find(({ id }) => id === link.person)!;
          if (!members.has(key)) members.set(key, { caseId, caseName: details.name, person });
        }
      }
      for (const id of new Set([caseId, ...jobs.map(({ job }) => job.firstJobId)]))
        this.circles.set(id, [...new Set([...(this.circles.get(id) ?? []), ...circle])]);
    }
    return members;
  }

  private personOf(key: string): string {
    let person = key;
    while (this.sameAs.has(person)) person = this.sameAs.get(person)!;
    if (person !== key) this.sameAs.set(key, person);
    return person;
  }

  private join(first: string, second: string): void {
    const [one, other] = [this.personOf(first), this.personOf(second)];
    if (one !== other) this.sameAs.set(one, other);
  }
}

import { appendFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { withFileLock } from '../../common/file-lock.js';
import { Random } from '../../common/random.js';
import { BgzfFileWriter } from '../../genomics/formats/bgzf/writer.js';
import { FIXED_COLUMNS, VcfHeader } from '../../genomics/formats/vcf/header.js';
import { installManifest } from '../../genomics/reference/install.js';
import { benchDirectory } from '../support/measure.js';
import { plantGene } from './genes.js';
import {
  CALL_DEFINITIONS,
  callLine,
  cohortLine,
  KNOWN_SITE_DEFINITIONS,
  knownSiteLine,
  randomSite,
} from './variants.js';

/** In contigs. `small` has 100 Mb, 700 genes, 3 million known sites and 500,000 calls; `large` ten times that. */
export const WORKLOAD_SIZES = { small: 2, large: 20 };

export type WorkloadSize = keyof typeof WORKLOAD_SIZES;

export interface Workload {
  directory: string;
  fasta: string;
  gff: string;
  knownSites: string;
  knownSiteCount: number;
  /** One sample, sorted and bgzipped. */
  calls: string;
  callCount: number;
  /** The same records in random order. */
  unsortedCalls: string;
  /** One in ten of the first contig's calls, with 1,000 samples. */
  cohort: string;
  oneCall: string;
}

export interface InstalledWorkload extends Workload {
  /** A `VARLOOM_HOME` whose GRCh38 bundle is the workload's. */
  home: string;
  bundleDirectory: string;
}

/** Raise it whenever the generated files change, so that cached ones are not used. */
const GENERATION = 1;
const CONTIG = { bases: 50_000_000, genes: 350, knownSites: 1_500_000, calls: 250_000, novelCalls: 25_000 };
const GENIC_SHARE = 0.45;
const COHORT_SAMPLES = 1000;

/** Generates the seeded workload and installs its bundle. Both are kept for the next run. */
export async function prepareWorkload(size: WorkloadSize): Promise<InstalledWorkload> {
  const directory = join(benchDirectory(), `annotate-${size}-${GENERATION}`);
  const contigs = Array.from({ length: WORKLOAD_SIZES[size] }, (_, index) => `chr${index + 1}`);
  const workload: Workload = {
    directory,
    fasta: join(directory, 'genome.fa'),
    gff: join(directory, 'genes.gff3'),
    knownSites: join(directory, 'known.vcf.gz'),
    knownSiteCount: contigs.length * CONTIG.knownSites,
    calls: join(directory, 'calls.vcf.gz'),
    callCount: contigs.length * CONTIG.calls,
    unsortedCalls: join(directory, 'unsorted.vcf.gz'),
    cohort: join(directory, 'cohort.vcf.gz'),
    oneCall: join(directory, 'one.vcf'),
  };
  const manifest = join(directory, 'manifest.json');
  const home = join(directory, 'home');
  return withFileLock(`${directory}.lock`, async () => {
    if (!existsSync(manifest)) {
      console.error(`Generating the ${size} workload in ${directory}`);
      rmSync(directory, { recursive: true, force: true });
      mkdirSync(directory);
      await generate(workload, contigs);
      const sources = { fasta: workload.fasta, transcripts: workload.gff, gnomad: workload.knownSites };
      writeFileSync(manifest, JSON.stringify({ assembly: 'GRCh38', sources }));
    }
    const { directory: bundleDirectory, failures } = await installManifest(home, manifest);
    if (failures.length > 0) throw new Error(failures.map(({ detail }) => detail).join('\n'));
    return { ...workload, home, bundleDirectory };
  });
}

async function generate(workload: Workload, contigs: string[]): Promise<void> {
  const random = new Random(1);
  const header = (definitions: string[], samples: string[]): string => {
    const lengths = contigs.map((name) => `##contig=<ID=${name},length=${CONTIG.bases}>`);
    const columns = samples.length > 0 ? [...FIXED_COLUMNS, 'FORMAT', ...samples] : FIXED_COLUMNS;
    return new VcfHeader(['##fileformat=VCFv4.2', ...lengths, ...definitions], columns).toString();
  };
  const known = new BgzfFileWriter(workload.knownSites);
  const cohort = new BgzfFileWriter(workload.cohort);
  known.write(header(KNOWN_SITE_DEFINITIONS, []));
  cohort.write(
    header(
      CALL_DEFINITIONS,
      Array.from({ length: COHORT_SAMPLES }, (_, index) => `sample${index + 1}`),
    ),
  );
  writeFileSync(workload.gff, '##gff-version 3\n');

  const calls: Buffer[] = [];
  for (const [index, chrom] of contigs.entries()) {
    const sequence = randomContig(random, chrom, index, workload);
    const sites = CONTIG.knownSites + CONTIG.novelCalls;
    const step = Math.floor((CONTIG.bases - 100) / sites);
    const left = { novel: CONTIG.novelCalls, called: CONTIG.calls };
    for (let number = 0; number < sites; number++) {
      // The lock is renewed by a timer, which needs a turn now and then.
      if (number % 50_000 === 0) await setImmediate();
      const site = randomSite(
        random,
        chrom,
        sequence,
        10 + Math.floor((number * (CONTIG.bases - 100)) / sites) + random.between(0, step - 1),
      );
      const draw = random.next() * (sites - number);
      const isCalled = draw < left.called;
      if (draw < left.novel) left.novel--;
      else known.write(knownSiteLine(random, site, isCalled));
      if (!isCalled) continue;
      calls.push(Buffer.from(callLine(random, site)));
      if (left.called-- % 10 === 0 && index === 0) cohort.write(cohortLine(random, site, COHORT_SAMPLES));
    }
  }
  known.close();
  cohort.close();

  const callHeader = header(CALL_DEFINITIONS, ['sample']);
  writeFileSync(workload.oneCall, callHeader + calls[CONTIG.calls >> 1].toString());
  await writeCalls(workload.calls, callHeader, calls);
  for (let last = calls.length - 1; last > 0; last--) {
    const other = random.between(0, last);
    [calls[last], calls[other]] = [calls[other], calls[last]];
  }
  await writeCalls(workload.unsortedCalls, callHeader, calls);
}

/** Appends a contig to the FASTA, and its genes to the GFF. */
function randomContig(random: Random, chrom: string, index: number, { fasta, gff }: Workload): Buffer {
  const letters = Buffer.from('ACGT');
  const sequence = Buffer.allocUnsafe(CONTIG.bases);
  for (let at = 0; at < sequence.length; at++) sequence[at] = random.pick(letters);

  const slot = Math.floor(CONTIG.bases / CONTIG.genes);
  for (let gene = 0; gene < CONTIG.genes; gene++) {
    const length = Math.round(slot * GENIC_SHARE * (0.3 + 1.4 * random.next()));
    const start = gene * slot + random.between(100, slot - length - 100);
    const number = index * CONTIG.genes + gene + 1;
    appendFileSync(gff, plantGene(random, sequence, { number, chrom, start, end: start + length - 1 }));
  }
  appendFileSync(fasta, `>${chrom}\n${sequence.toString('latin1').replace(/.{1,80}/g, '$&\n')}`);
  return sequence;
}

async function writeCalls(path: string, header: string, calls: Buffer[]): Promise<void> {
  const file = new BgzfFileWriter(path);
  file.write(header);
  for (let first = 0; first < calls.length; first += 50_000) {
    file.write(Buffer.concat(calls.slice(first, first + 50_000)));
    await setImmediate();
  }
  file.close();
}

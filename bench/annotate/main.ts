import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { findProgram } from '../../common/programs.js';
import { measure, type Measurement, VARLOOM_COMMAND } from '../support/measure.js';
import { compareDeflaters } from './deflaters.js';
import { type InstalledWorkload, prepareWorkload } from './workload.js';

const THREADS = String(availableParallelism());
const OUTPUT_FILE = 'varloom.vcf.gz';

/** `--large` adds the size of a whole genome. `--runs N` gives the quickest of that many runs of each command. */
export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: { large: { type: 'boolean' }, runs: { type: 'string', default: '3' } },
  });
  const runs = Math.max(1, Number(values.runs) || 1);
  const small = await prepareWorkload('small');
  const ours = await compare(small, runs);

  console.log(await compareDeflaters(join(small.directory, OUTPUT_FILE)));
  const oneThread = await quickest(runs, () => annotate(small, small.calls, '1'));
  print('varloom, one thread', oneThread, `${THREADS} threads are ${ratio(oneThread, ours)} times as fast`);
  print(
    'varloom, one variant from a cold start',
    await quickest(3 * runs, () => annotate(small, small.oneCall)),
  );
  print('varloom, 25,000 calls of 1,000 samples', await annotate(small, small.cohort));
  if (!values.large) return;

  const large = await compare(await prepareWorkload('large'), 1);
  console.log(`\nTen times the calls took ${ratio(large, ours)} times as long.`);
}

async function compare(workload: InstalledWorkload, runs: number): Promise<Measurement> {
  const { callCount, knownSiteCount } = workload;
  const bytesPerSite = folderBytes(join(workload.bundleDirectory, 'gnomad')) / knownSiteCount;
  console.log(
    `\n${callCount} calls; ${knownSiteCount} known sites, stored in ${bytesPerSite.toFixed(1)} bytes each`,
  );
  const ours = await quickest(runs, () => annotate(workload, workload.calls));
  print('varloom', ours);
  if (findProgram('bcftools') === null)
    console.log('bcftools is not installed, so there is no peer to compare with.');
  else {
    for (const format of ['vcf.gz', 'bcf'] as const) {
      const peer = await quickest(runs, () => bcftoolsChain(workload, format));
      print(`bcftools csq, index, annotate (${format})`, peer, `varloom takes ${ratio(ours, peer)} of that`);
    }
  }
  print('varloom, unsorted', await annotate(workload, workload.unsortedCalls));
  return ours;
}

function annotate(
  { directory, home }: InstalledWorkload,
  input: string,
  threads = THREADS,
): Promise<Measurement> {
  const output = join(directory, OUTPUT_FILE);
  return measure([...VARLOOM_COMMAND, 'annotate', input, '-o', output, '--threads', threads], {
    VARLOOM_HOME: home,
  });
}

/**
 * Consequence and one frequency, without HGVS. `format` is that of the known sites and of the file between the
 * steps; BCF is the quicker. Converting and indexing the sites is not timed, as installing our bundle is not.
 */
async function bcftoolsChain(workload: InstalledWorkload, format: 'vcf.gz' | 'bcf'): Promise<Measurement> {
  const bcftools = findProgram('bcftools')!;
  const { directory, fasta, gff, calls, knownSites } = workload;
  const sites = format === 'bcf' ? join(directory, 'known.bcf') : knownSites;
  if (!existsSync(`${sites}.csi`)) {
    if (format === 'bcf')
      execFileSync(bcftools, ['view', '--threads', THREADS, '-Ob', '-o', sites, knownSites]);
    execFileSync(bcftools, ['index', '--threads', THREADS, sites]);
  }
  const between = join(directory, `consequences.${format}`);
  const steps = [
    ['csq', '-l', '-f', fasta, '-g', gff, format === 'bcf' ? '-Ob' : '-Oz', '-o', between, calls],
    ['index', '-f', between],
    ['annotate', '-a', sites, '-c', 'INFO/AF', '-Oz', '-o', join(directory, 'bcftools.vcf.gz'), between],
  ];
  // The first use of a FASTA indexes it.
  if (!existsSync(`${fasta}.fai`)) await measure([bcftools, ...steps[0]]);
  const total = { seconds: 0, peakMegabytes: 0 };
  for (const [command, ...rest] of steps) {
    const { seconds, peakMegabytes } = await measure([bcftools, command, '--threads', THREADS, ...rest]);
    total.seconds += seconds;
    total.peakMegabytes = Math.max(total.peakMegabytes, peakMegabytes);
  }
  return total;
}

async function quickest(runs: number, once: () => Promise<Measurement>): Promise<Measurement> {
  const measurements: Measurement[] = [];
  while (measurements.length < runs) measurements.push(await once());
  return {
    seconds: Math.min(...measurements.map(({ seconds }) => seconds)),
    peakMegabytes: Math.max(...measurements.map(({ peakMegabytes }) => peakMegabytes)),
  };
}

function folderBytes(directory: string): number {
  const entries = readdirSync(directory, { recursive: true, encoding: 'utf8' }).map((name) =>
    statSync(join(directory, name)),
  );
  return entries.reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
}

function ratio(first: Measurement, second: Measurement): string {
  return (first.seconds / second.seconds).toFixed(2);
}

function print(name: string, { seconds, peakMegabytes }: Measurement, remark = ''): void {
  console.log(
    `${name.padEnd(42)}${seconds.toFixed(2).padStart(7)} s${peakMegabytes.toFixed(0).padStart(6)} MB  ${remark}`.trimEnd(),
  );
}

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../../common/random.js';
import type { Assay } from '../../genomics/calling/assay.js';
import { usualDepth } from '../../genomics/calling/qc/coverage.js';
import { CallingReference } from '../../genomics/calling/reference/calling-reference.js';
import { targetBins } from '../../genomics/calling/structural/bins.js';
import type { BinDepths } from '../../genomics/calling/structural/depth-ratios.js';
import { openBundle } from '../../genomics/reference/bundle.js';
import { installManifest } from '../../genomics/reference/install.js';
import { Regions } from '../../genomics/reference/regions.js';
import { benchDirectory } from '../support/measure.js';
import { alignLocally, callStructuralLocally, type LocalJob, type LocalSample } from './call-locally.js';
import { type Simulation, writeLongReads, writeSimulatedReads } from './simulate.js';
import {
  genomeWithRepeats,
  haplotypesWith,
  type PlantedEvent,
  plantEvents,
  SimulatedExome,
} from './simulate-structural.js';
import { ILLUMINA, sampleNamed } from './truth-sets.js';

interface Outcome {
  planted: PlantedEvent[];
  vcf: string;
  depth: number;
}

const DEPTH = 30;
const GENOME_BASES = 4_000_000;
const EXOME = { exons: 2400, normals: 8, deletionEvery: 40 };

const SETS: [
  name: string,
  target: { recall: number; precision?: number },
  run: (directory: string) => Promise<Outcome>,
][] = [
  ['Genome, short reads', { recall: 0.95, precision: 0.9 }, (directory) => runGenome(directory, ILLUMINA)],
  [
    'Genome, long reads',
    { recall: 0.95, precision: 0.9 },
    (directory) => runGenome(directory, { ...ILLUMINA, sequencer: 'pacbio', layout: 'single' }),
  ],
  ['Exome at 30x, two-exon deletions', { recall: 0.9 }, (directory) => runExome(directory, DEPTH)],
  ['Exome at 60x, two-exon deletions', { recall: 0.9 }, (directory) => runExome(directory, 2 * DEPTH)],
];

/** A passing call is right where it has the event's type, and each has at least half of the other. */
export async function measureStructural(only = ''): Promise<void> {
  const rows: Record<string, object> = {};
  for (const [name, target, run] of SETS.filter(([name]) =>
    name.toLowerCase().includes(only.toLowerCase()),
  )) {
    const directory = mkdtempSync(join(benchDirectory('calling'), 'structural-'));
    try {
      const { planted, vcf, depth } = await run(directory);
      const calls = passingCalls(vcf);
      const found = planted.filter((event) => calls.some((call) => isSame(call, event))).length;
      const wrong = calls.filter((call) => !planted.some((event) => isSame(call, event))).length;
      const [recall, precision] = [found / planted.length, 1 - wrong / calls.length];
      const met = recall >= target.recall && precision >= (target.precision ?? 0);
      if (!met) process.exitCode = 1;
      rows[name] = {
        depth,
        found: `${found} of ${planted.length}`,
        'false calls': wrong,
        recall: Number(recall.toFixed(3)),
        precision: Number(precision.toFixed(3)),
        target: met ? 'met' : 'MISSED',
      };
    } finally {
      rmSync(directory, { recursive: true, force: true });
    }
  }
  console.log('All reads are simulated.');
  console.table(rows);
}

type Extent = Omit<PlantedEvent, 'copies' | 'type'> & { type: string };

function passingCalls(vcf: string): Extent[] {
  const records = readFileSync(vcf, 'utf8').matchAll(
    /^[^#\t]+\t(\d+)\t.*\tPASS\tSVTYPE=(\w+)(?:;END=(\d+))?/gm,
  );
  return [...records].map(([, pos, type, end = pos]) => ({ type, start: Number(pos) + 1, end: Number(end) }));
}

function isSame(call: Extent, event: Extent): boolean {
  const shared = Math.min(call.end, event.end) - Math.max(call.start, event.start);
  return call.type === event.type && shared >= Math.max(call.end - call.start, event.end - event.start) / 2;
}

async function runGenome(directory: string, assay: Assay): Promise<Outcome> {
  const random = new Random(11);
  const genome = genomeWithRepeats(random, GENOME_BASES);
  const planted = plantEvents(random, GENOME_BASES);
  const job = await jobOn(directory, genome, assay);
  const sample = await sequence(job, {
    haplotypes: haplotypesWith(genome, planted),
    depth: DEPTH / 2,
    seed: 1,
  });
  return {
    planted,
    vcf: (await callStructuralLocally(job, [sample])).vcf,
    depth: usualDepth(sample.coverage),
  };
}

async function runExome(directory: string, depth: number): Promise<Outcome> {
  const exome = new SimulatedExome(new Random(12), EXOME.exons);
  const job = await jobOn(directory, exome.genome, { ...ILLUMINA, dataType: 'wes' });
  const { bundle } = job.reference;
  job.targets = Regions.from(exome.exons.map((exon) => ({ ...exon, contig: bundle.genome.contigs[0] })));
  const depthsOf = ({ binDepths }: LocalSample): BinDepths => ({ sex: null, depths: binDepths });
  const normals: BinDepths[] = [];
  for (let normal = 1; normal <= EXOME.normals; normal++)
    normals.push(depthsOf(await sequence(job, exome.sample(10 * normal, depth))));

  const isFirstDeleted = (exon: number): boolean => exon % EXOME.deletionEvery === EXOME.deletionEvery / 2;
  const copiesOf = (exon: number): number => (isFirstDeleted(exon) || isFirstDeleted(exon - 1) ? 1 : 2);
  const sample = await sequence(job, exome.sample(1, depth, copiesOf));
  const panel = { bins: targetBins(bundle, job.targets), normals, subjects: [depthsOf(sample)] };
  const planted = exome.exons.flatMap(({ start }, at): PlantedEvent[] =>
    isFirstDeleted(at) ? [{ type: 'DEL', start, end: exome.exons[at + 1].end, copies: 1 }] : [],
  );
  return {
    planted,
    vcf: (await callStructuralLocally(job, [sample], panel)).vcf,
    depth: usualDepth(sample.coverage),
  };
}

async function jobOn(directory: string, genome: string, assay: Assay): Promise<LocalJob> {
  const [home, manifest] = ['home', 'manifest.json'].map((name) => join(directory, name));
  writeFileSync(join(directory, 'genome.fa'), `>simulated\n${genome}\n`);
  writeFileSync(manifest, JSON.stringify({ assembly: 'GRCh38', sources: { fasta: 'genome.fa' } }));
  const reference = new CallingReference(openBundle((await installManifest(home, manifest)).directory), home);
  return { assay, reference, targets: reference.layout.sequence, directory };
}

async function sequence(job: LocalJob, simulation: Simulation): Promise<LocalSample> {
  const isPaired = job.assay.layout === 'paired';
  const paths = (isPaired ? ['R1', 'R2'] : ['long']).map((name) => join(job.directory, `${name}.fastq.gz`));
  await (isPaired ? writeSimulatedReads(paths, simulation) : writeLongReads(paths[0], simulation));
  return alignLocally(job, sampleNamed('simulated'), paths);
}

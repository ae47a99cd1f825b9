import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { lineBatches } from '../formats/text/lines.js';
import type { Genome } from '../reference/genome.js';
import { Regions } from '../reference/regions.js';
import type { Assay, Sample, Sex } from './assay.js';
import type { Stages } from './process/pipe.js';
import type { Workspace } from './process/workspace.js';
import type { Recipe } from './recipes/recipe.js';
import type { CallingReference } from './reference/calling-reference.js';
import type { Shard } from './scatter.js';
import { ploidyOf } from './zones.js';

export interface ShardOptions {
  assay: Assay;
  recipe: Recipe;
  reference: CallingReference;
  shard: Shard;
  depthLimit: number | null;
  threads: number;
  /** Each `alignment` is a BAM with its index beside it. `sex` is the one that sets ploidy. */
  samples: { sample: Sample; alignment: string; sex: Sex | null }[];
}

/** Calls one shard. It gives the path of a sorted, normalised VCF with one alternate allele a line. */
export async function callShard(workspace: Workspace, options: ShardOptions): Promise<string> {
  const { assay, recipe, reference, shard, threads } = options;
  const { bundle } = reference;
  const examined = new Regions(shard.examined);
  const regions = await workspace.write(
    'regions.bed',
    bundle.genome.contigs.flatMap((contig) =>
      examined.spans(contig).map(({ start, end }) => `${contig.name}\t${start - 1}\t${end}`),
    ),
  );
  const samples = options.samples.map(({ sample, alignment, sex }) => ({
    ...sample,
    alignment,
    ploidy: ploidyOf(shard.zone, sex),
  }));
  const fasta = await reference.fasta(workspace.signal);
  // A cell has hundreds of mitochondria, so great depth is normal there.
  const depthLimit = shard.zone === 'mitochondrial' ? null : options.depthLimit;
  const calls = await recipe.call({ assay, samples, bundle, fasta, regions, depthLimit, threads, workspace });

  const columns = await workspace.write(
    'samples.txt',
    samples.map(({ id }) => id),
  );
  const quietly = ['--no-version', '--output-type', 'u'];
  const normalise: Stages = [
    ['bcftools', 'view', ...quietly, '--no-update', '--samples-file', columns, calls],
    ['bcftools', 'norm', ...quietly, '--fasta-ref', fasta, '--multiallelics', '-any', '-'],
    ['bcftools', 'sort', '--output-type', 'u', '--temp-dir', 'sorting', '-'],
    ['bcftools', 'norm', '--no-version', '--rm-dup', 'exact', '-'],
  ];
  const output = workspace.path('shard.vcf');
  await workspace.read(normalise, (sorted) =>
    pipeline(ownLines(sorted, shard, bundle.genome), createWriteStream(output)),
  );
  return output;
}

async function* ownLines(vcf: AsyncIterable<Buffer>, shard: Shard, genome: Genome): AsyncGenerator<string> {
  const owned = new Regions(shard.owned);
  const targets = new Regions(shard.targets);
  const isOwn = (line: string): boolean => {
    const [chrom, position, , ref, alt] = line.split('\t', 5);
    const contig = genome.contig(chrom)!;
    const pos = Number(position);
    // An insertion lies between its anchor and the next base, and touches both.
    const end = pos + ref.length - (alt.length > ref.length ? 0 : 1);
    return owned.contains(contig, pos, pos) && targets.overlaps(contig, pos, end);
  };
  for await (const lines of lineBatches({ name: 'The normalised calls', stream: () => vcf })) {
    yield lines.map((line) => (line.startsWith('#') || isOwn(line) ? `${line}\n` : '')).join('');
  }
}

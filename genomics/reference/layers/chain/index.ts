import { type Assembly, otherAssembly } from '../../../../common/assembly.js';
import { Problem } from '../../../../common/problem.js';
import { reverseComplement } from '../../../consequence/genetic-code.js';
import { readChain } from '../../../formats/chain/reader.js';
import { type Allele, normalizeAllele } from '../../allele.js';
import { canonicalContigName, knownChromosome } from '../../assemblies.js';
import type { Contig, Genome } from '../../genome.js';
import { JsonFile } from '../../json-file.js';
import type { BuildContext, Layer, OpenContext, SourceReport } from '../../layer.js';
import { download } from './download.js';

type StoredBlock = [fromStart: number, length: number, contigIndex: number, toStart: number, step: 1 | -1];

const BLOCKS = new JsonFile<[fromChrom: string, blocks: StoredBlock[]][]>('blocks.json');

/** Carries places from the other assembly to this bundle's. */
export class ChainReader {
  private readonly genome: Genome;
  private readonly from: Assembly;
  private readonly blocksByChrom: () => Map<string, StoredBlock[]>;

  private readonly blocksByContig = new Map<Contig, StoredBlock[]>();

  constructor(context: OpenContext) {
    this.genome = context.genome;
    this.from = otherAssembly(context.assembly);
    this.blocksByChrom = BLOCKS.lazily(context.directory, (stored) => new Map(stored));
  }

  /** Null where the position has no counterpart, or several. */
  liftPosition(chrom: string, pos: number): { contig: Contig; pos: number } | null {
    const block = this.blockOver(chrom, pos, pos);
    return block && { contig: this.genome.contigs[block[2]], pos: landing(block, pos) };
  }

  /** The normalised allele. Null where REF does not lie in one block, or differs from the sequence here. */
  lift({ chrom, pos, ref, alt }: { chrom: string; pos: number; ref: string; alt: string }): Allele | null {
    const end = pos + ref.length - 1;
    const block = this.blockOver(chrom, pos, end);
    if (block === null) return null;
    const contig = this.genome.contigs[block[2]];
    const allele =
      block[4] === 1
        ? { contig, pos: landing(block, pos), ref, alt }
        : { contig, pos: landing(block, end), ref: reverseComplement(ref), alt: reverseComplement(alt) };
    const here = this.genome.bases(contig, allele.pos, allele.pos + ref.length - 1);
    const agrees = [...here].every((base, at) => base === 'N' || base === allele.ref[at]);
    return agrees ? normalizeAllele(this.genome, allele) : null;
  }

  /** Whether a span of this assembly is as long in the other one. False also where an end has no counterpart. */
  isUnbroken(contig: Contig, start: number, end: number): boolean {
    const [first, last] = [start, end].map((pos) => this.blocksLandingOn(contig, pos));
    return first.some((a) => last.some((b) => a[4] === b[4] && landing(a, 0) === landing(b, 0)));
  }

  private blocksLandingOn(contig: Contig, pos: number): StoredBlock[] {
    if (!this.blocksByContig.has(contig)) {
      this.blocksByContig.set(
        contig,
        [...this.blocksByChrom().values()].flat().filter((block) => block[2] === contig.index),
      );
    }
    return this.blocksByContig
      .get(contig)!
      .filter(
        ([, length, , toStart, step]) => step * (pos - toStart) >= 0 && step * (pos - toStart) < length,
      );
  }

  private blockOver(chrom: string, start: number, end: number): StoredBlock | null {
    const blocks = this.blocksByChrom().get(canonicalContigName(this.from, chrom)) ?? [];
    const covering = blocks.filter(([first, length]) => first <= start && end < first + length);
    return covering.length === 1 ? covering[0] : null;
  }
}

function landing([fromStart, , , toStart, step]: StoredBlock, pos: number): number {
  return toStart + step * (pos - fromStart);
}

async function build({ assembly, directory, genome, sources }: BuildContext): Promise<SourceReport[]> {
  const from = otherAssembly(assembly);
  const blocks = new Map<string, StoredBlock[]>();
  const reports: SourceReport[] = [];
  for (const source of sources) {
    const settled = new Set(blocks.keys());
    // Some files list every chain twice, with and without `chr`.
    const seen = new Set<string>();
    const report = { release: null, records: 0, skipped: { unknown_contig: 0 } };
    for await (const block of readChain(source)) {
      const contig = genome.contig(block.toChrom);
      const name = canonicalContigName(from, block.fromChrom);
      if (contig === null || contig.length !== block.toChromLength) {
        if (
          contig?.mitochondrial === false &&
          knownChromosome(from, block.toChrom)?.length === block.toChromLength
        ) {
          throw new Problem(
            'assembly_mismatch',
            `${source.name} leads to ${from}. Use the chain from ${from} to ${assembly}.`,
          );
        }
        report.skipped.unknown_contig++;
        continue;
      }
      const stored: StoredBlock = [
        block.fromStart,
        block.length,
        contig.index,
        block.toStart,
        block.reversed ? -1 : 1,
      ];
      if (settled.has(name) || seen.has(`${name} ${stored}`)) continue;
      seen.add(`${name} ${stored}`);
      if (!blocks.get(name)?.push(stored)) blocks.set(name, [stored]);
      report.records++;
    }
    reports.push(report);
  }
  await BLOCKS.write(directory, [...blocks]);
  return reports;
}

export const chainLayer: Layer<ChainReader> = {
  name: 'chain',
  version: 2,
  download,
  build,
  open: (context) => new ChainReader(context),
};

import { type Assembly, otherAssembly } from '../../../common/assembly.js';
import { Problem } from '../../../common/problem.js';
import type { FastaHandler } from '../../formats/fasta/reader.js';
import {
  canonicalContigName,
  CHROMOSOMES,
  hasOtherAssemblyLength,
  HG19_MITOCHONDRION_LENGTH,
  knownChromosome,
} from '../assemblies.js';
import type { Genome } from '../genome.js';
import type { SourceReport } from '../layer.js';
import { GenomeWriter } from './genome-writer.js';
import type { GenomeIndex } from './packed-genome.js';

/** Tells a handler of contigs and their bases: a FASTA file, or regions of one. */
export interface SequenceSource {
  readSequence(handler: FastaHandler): Promise<void>;
}

/** A whole assembly has sequence for about 95% of its chromosomes' length. */
const WHOLE_GENOME_SHARE = 0.85;

/** Packs the sources' contigs. Of contigs that share a name, the first is kept. */
export async function buildGenome(
  directory: string,
  assembly: Assembly,
  sources: readonly SequenceSource[],
): Promise<SourceReport[]> {
  const writer = new GenomeWriter(directory);
  const seen = new Set<string>();
  const reports: SourceReport[] = [];
  try {
    for (const source of sources) {
      const report = { release: assembly, records: 0, skipped: { repeated_contig: 0 } };
      let repeated = false;
      await source.readSequence({
        startContig(name) {
          const canonical = canonicalContigName(assembly, name);
          repeated = seen.has(canonical);
          if (repeated) return void report.skipped.repeated_contig++;
          seen.add(canonical);
          writer.startContig(name);
          report.records++;
        },
        append: (bytes, start, end) => repeated || writer.append(bytes, start, end),
        skip: (count) => repeated || writer.skip(count),
      });
      reports.push(report);
    }
    requireAssembly(assembly, writer.finish());
  } finally {
    writer.close();
  }
  return reports;
}

function requireAssembly(assembly: Assembly, { contigs }: GenomeIndex): void {
  const other = otherAssembly(assembly);
  for (const { name, length } of contigs) {
    const own = knownChromosome(assembly, name);
    if (own?.length === length) continue;
    if (own?.name === 'MT' && length === HG19_MITOCHONDRION_LENGTH) {
      throw new Problem(
        'assembly_mismatch',
        `${name} of the FASTA is UCSC hg19's, whose positions no other source uses. Use a FASTA with the rCRS, such as hs37d5.`,
      );
    }
    if (hasOtherAssemblyLength(assembly, name, length)) {
      throw new Problem(
        'assembly_mismatch',
        `${name} of the FASTA has the length that it has in ${other}. Install it as ${other}, or use a ${assembly} FASTA.`,
      );
    }
  }
}

/** Whether much of the assembly lacks sequence, so that reads from elsewhere may map to what is there. */
export function isPartial(assembly: Assembly, genome: Genome): boolean {
  const known = genome.contigs
    .flatMap((contig) => genome.sequenceRegions(contig))
    .reduce((sum, { start, end }) => sum + end - start + 1, 0);
  return known < WHOLE_GENOME_SHARE * CHROMOSOMES[assembly].reduce((sum, { length }) => sum + length, 0);
}

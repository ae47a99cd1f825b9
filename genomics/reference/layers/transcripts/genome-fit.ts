import { type Assembly, otherAssembly } from '../../../../common/assembly.js';
import { Problem } from '../../../../common/problem.js';
import { isStartCodon, translateCodon } from '../../../consequence/genetic-code.js';
import { cdnaBases } from '../../../consequence/sequence.js';
import type { Transcript } from '../../../consequence/transcript.js';
import { knownChromosome } from '../../assemblies.js';
import type { Genome } from '../../genome.js';

/** On the wrong assembly nine in ten coding sequences have neither codon, and on the right one a few in a hundred. */
const WRONG_SHARE = 0.6;
const FEWEST_MISFITS = 10;

/** Tells gene models of the other assembly by their start and stop codons, since GFF3 has no bases to compare. */
export class GenomeFit {
  private compared = 0;
  private misfits = 0;

  constructor(
    private readonly genome: Genome,
    private readonly assembly: Assembly,
  ) {}

  add(transcript: Transcript): void {
    const { cds, contig } = transcript;
    // A made-up genome need not have real codons, and the mitochondrion is the same on both assemblies.
    if (!cds || contig.mitochondrial || knownChromosome(this.assembly, contig.name)?.length !== contig.length)
      return;
    const first = cdnaBases(this.genome, transcript, cds.cdnaStart, cds.cdnaStart + 2);
    const last = cdnaBases(this.genome, transcript, cds.cdnaEnd - 2, cds.cdnaEnd);
    if (`${first}${last}`.includes('N')) return;
    this.compared++;
    if (!isStartCodon(first, false) && translateCodon(last, 0, false) !== '*') this.misfits++;
  }

  require(fileName: string): void {
    const { misfits, compared, assembly } = this;
    if (misfits < FEWEST_MISFITS || misfits < WRONG_SHARE * compared) return;
    throw new Problem(
      'assembly_mismatch',
      `${fileName} is likely on ${otherAssembly(assembly)}: ${misfits} of the ${compared} coding sequences compared ` +
        `have neither a start nor a stop codon on this genome. Use gene models for ${assembly}.`,
    );
  }
}

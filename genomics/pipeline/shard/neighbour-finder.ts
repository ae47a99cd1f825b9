import type { AlleleAnnotation, AnnotatedAllele } from '../../annotation/allele-annotation.js';
import type { AlleleAnnotator } from '../../annotation/annotator.js';
import { type AlleleCall, jointEffects, sharesCodon } from '../../annotation/codon-neighbours.js';
import type { Transcript } from '../../consequence/transcript.js';
import { lastRefBase } from '../../formats/vcf/alleles.js';
import type { VcfHeader } from '../../formats/vcf/header.js';
import { phasedGenotype, phaseSetOf } from '../../formats/vcf/phase.js';
import { VcfRecord } from '../../formats/vcf/record.js';
import type { RowJointEffect } from '../../rows/row-facts.js';
import { nearestCodingBases } from '../codon-reach.js';
import type { JointEffects } from '../joint-effect-info.js';
import type { ShardLines } from './shard-lines.js';

/** A record that starts further than this before a codon is not taken for a neighbour in it. */
const LONGEST_NEIGHBOUR = 50;
/** More records than this in one codon are repeats, and pairing them all would take for ever. */
const MOST_NEIGHBOURS = 32;

interface PlacedAllele {
  record: VcfRecord;
  altIndex: number;
  annotation: AnnotatedAllele;
}

/** Finds the records that share a codon with another, and what they do together in each sample. */
export class NeighbourFinder {
  private readonly other: VcfRecord;

  constructor(
    private readonly lines: ShardLines,
    header: VcfHeader,
    private readonly annotator: AlleleAnnotator,
  ) {
    this.other = new VcfRecord(header);
  }

  /** For the shard's record of that `number`. Null where no sample has a joint effect, as is usual. */
  jointEffects(
    number: number,
    record: VcfRecord,
    annotations: (AlleleAnnotation | null)[],
  ): JointEffects | null {
    let effects: JointEffects | null = null;
    for (let altIndex = 0; altIndex < annotations.length; altIndex++) {
      const annotation = annotations[altIndex];
      if (annotation?.status !== 'annotated' || !changesCodons(annotation)) continue;
      const own = { record, altIndex, annotation };
      const neighbours = this.neighboursOf(number, own);
      const found = neighbours.length > 0 ? effectsBySample([own, ...neighbours]) : [];
      if (found.length > 0) (effects ??= annotations.map(() => null))[altIndex] = found;
    }
    return effects;
  }

  private neighboursOf(number: number, { record, annotation }: PlacedAllele): PlacedAllele[] {
    const { lines, other } = this;
    const transcripts = annotation.consequences
      .filter(({ coding }) => coding?.edit)
      .map(({ transcript }) => transcript);
    const neighbours: PlacedAllele[] = [];
    for (const direction of [-1, 1] as const) {
      const bases = basesBeside(record, transcripts, direction);
      const limit = direction === 1 ? Math.max(...bases) : Math.min(...bases) - LONGEST_NEIGHBOUR;
      let tried = 0;
      for (
        let at = number + direction;
        at >= 0 && at < lines.count && tried < MOST_NEIGHBOURS;
        at += direction
      ) {
        const { chrom, pos } = lines.read(at, other);
        if (chrom !== record.chrom || (pos - limit) * direction > 0) break;
        const last = lastRefBase(other);
        if (!bases.some((base) => pos <= base && base <= last)) continue;
        tried++;
        neighbours.push(
          ...this.allelesOf(other.clone()).filter((allele) => sharesCodon(annotation, allele.annotation)),
        );
      }
    }
    return neighbours;
  }

  private allelesOf(record: VcfRecord): PlacedAllele[] {
    return record.alts.slice(0, MOST_NEIGHBOURS).flatMap((alt, altIndex) => {
      const annotation = this.annotator.annotate(record.chrom, record.pos, record.ref, alt);
      return annotation.status === 'annotated' ? { record, altIndex, annotation } : [];
    });
  }
}

function changesCodons({ consequences }: AnnotatedAllele): boolean {
  for (const { coding } of consequences) if (coding?.edit) return true;
  return false;
}

/** The record's own end on one side, and the bases beyond it that could be in the same codon. */
function basesBeside(record: VcfRecord, transcripts: Transcript[], direction: -1 | 1): number[] {
  const edge = direction === 1 ? lastRefBase(record) : record.pos;
  const bases = [record.pos, edge];
  for (const transcript of transcripts) {
    for (const base of nearestCodingBases(transcript, direction === 1 ? edge + 1 : edge, direction)) {
      if (!bases.includes(base)) bases.push(base);
    }
  }
  return bases;
}

/** What the first allele does with the others. Samples with the same genotypes are worked out once. */
function effectsBySample(alleles: PlacedAllele[]): RowJointEffect[] {
  const known = new Map<string, Omit<RowJointEffect, 'sample'> | null>();
  return alleles[0].record.header.samples.flatMap((sample, index) => {
    const calls = alleles.map(({ record, altIndex, annotation }): AlleleCall => {
      return {
        annotation,
        altIndex,
        gt: phasedGenotype(record, index),
        phaseSet: phaseSetOf(record, index),
      };
    });
    const key = calls.map(({ gt, phaseSet }) => `${gt} ${phaseSet}`).join('\t');
    if (!known.has(key)) {
      const [effect] = jointEffects(calls);
      known.set(
        key,
        effect && {
          phase: effect.phase,
          consequence: effect.terms,
          hgvsp: effect.hgvsp,
          amino_acids: effect.aminoAcids,
        },
      );
    }
    const effect = known.get(key);
    return effect ? { sample, ...effect } : [];
  });
}

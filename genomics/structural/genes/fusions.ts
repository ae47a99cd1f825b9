import type { Transcript } from '../../consequence/transcript.js';
import type { Contig } from '../../reference/genome.js';
import type { Fusion } from '../annotation.js';
import { cutAfter, type Side, type StructuralCall } from '../../formats/vcf/structural/call.js';
import type { GeneMap } from './gene-map.js';
import { codingBases, cutName, downstreamOf, isCutInExon, isCutInside } from './geometry.js';

interface JunctionEnd {
  contig: Contig;
  cut: number;
  kept: Side;
}

interface Partner {
  symbol: string;
  transcript: Transcript;
  cut: number;
  givesFivePrime: boolean;
}

/** The pairs of protein-coding genes that an event joins so that one is read into the other. */
export function fusionsOf(call: StructuralCall, genes: GeneMap): Fusion[] {
  const fusions: Fusion[] = [];
  for (const [first, second] of junctionsOf(call)) {
    for (const one of partnersAt(first, genes)) {
      for (const other of partnersAt(second, genes)) {
        if (one.symbol === other.symbol || one.givesFivePrime === other.givesFivePrime) continue;
        fusions.push(one.givesFivePrime ? fusionOf(one, other) : fusionOf(other, one));
      }
    }
  }
  return fusions;
}

function junctionsOf({ type, contig, start, end, side, mate }: StructuralCall): [JunctionEnd, JunctionEnd][] {
  const joining = (keptAtStart: Side, keptAtEnd: Side): [JunctionEnd, JunctionEnd] => [
    { contig, cut: start - 1, kept: keptAtStart },
    { contig, cut: end, kept: keptAtEnd },
  ];
  if (type === 'DEL') return [joining('left', 'right')];
  if (type === 'DUP') return [joining('right', 'left')];
  if (type === 'INV') return [joining('left', 'left'), joining('right', 'right')];
  if (type !== 'BND' || !side || !mate?.contig || !mate.side) return [];
  return [
    [
      { contig, cut: cutAfter(start, side), kept: side },
      { contig: mate.contig, cut: cutAfter(mate.pos, mate.side), kept: mate.side },
    ],
  ];
}

function partnersAt({ contig, cut, kept }: JunctionEnd, genes: GeneMap): Partner[] {
  const partners: Partner[] = [];
  for (const { symbol, main, minor, proteinCoding } of genes.overlapping(contig, cut, cut)) {
    const transcript = [...main, ...minor].find((each) => each.cds !== null && isCutInside(each, cut));
    if (!proteinCoding || transcript === undefined) continue;
    partners.push({
      symbol,
      transcript,
      cut,
      givesFivePrime: (kept === 'left') === (transcript.strand === 1),
    });
  }
  return partners;
}

function fusionOf(head: Partner, tail: Partner): Fusion {
  const [headPhase, tailPhase] = [phaseAtCut(head), phaseAtCut(tail)];
  const isKnown = headPhase !== null && tailPhase !== null;
  return {
    five_prime_gene: head.symbol,
    three_prime_gene: tail.symbol,
    five_prime_location: cutName(head.transcript, head.cut),
    three_prime_location: cutName(tail.transcript, tail.cut),
    frame: isKnown ? (headPhase === tailPhase ? 'in_frame' : 'frameshift') : null,
  };
}

/** How many bases of a codon come before the cut. Null unless it is in an intron of the coding sequence. */
function phaseAtCut({ transcript, cut }: Partner): number | null {
  const cds = transcript.cds!;
  if (!isCutInside(cds, cut) || isCutInExon(transcript, cut)) return null;
  const before = codingBases(transcript, transcript) - codingBases(transcript, downstreamOf(transcript, cut));
  return (before + cds.missingBases) % 3;
}

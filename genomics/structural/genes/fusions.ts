import type { Transcript } from '../../consequence/transcript.js';
import type { Contig } from '../../reference/genome.js';
import type { Fusion } from '../annotation.js';
import { cutAfter, type Side, type StructuralCall } from '../../formats/vcf/structural/call.js';
import type { GeneMap } from './gene-map.js';
import { codingBases, cutName, downstreamOf, exonicBases, isCutInExon, isCutInside } from './geometry.js';

interface JunctionEnd {
  contig: Contig;
  cut: number;
  kept: Side;
  /** How far an imprecise call's cut may lie from there. */
  slack: number;
}

interface Partner {
  symbol: string;
  transcript: Transcript;
  cut: number;
  slack: number;
  givesFivePrime: boolean;
}

/** The pairs of protein-coding genes that an event joins so that one is read into the other. */
export function fusionsOf(call: StructuralCall, genes: GeneMap): Fusion[] {
  const fusions: Fusion[] = [];
  if (call.fromDepth) return fusions;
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

function junctionsOf(call: StructuralCall): [JunctionEnd, JunctionEnd][] {
  const { type, contig, start, end, side, mate, imprecise, startRange, endRange } = call;
  // A breakend's record gives only its own interval, and its mate's is usually alike.
  const widths = [startRange, endRange].map((range) => (range ? range[1] - range[0] : 0));
  const slack = imprecise ? Math.ceil(Math.max(...widths) / 2) : 0;
  const joining = (keptAtStart: Side, keptAtEnd: Side): [JunctionEnd, JunctionEnd] => [
    { contig, cut: start - 1, kept: keptAtStart, slack },
    { contig, cut: end, kept: keptAtEnd, slack },
  ];
  if (type === 'DEL') return [joining('left', 'right')];
  if (type === 'DUP') return [joining('right', 'left')];
  if (type === 'INV') return [joining('left', 'left'), joining('right', 'right')];
  if (type !== 'BND' || !side || !mate?.contig || !mate.side) return [];
  return [
    [
      { contig, cut: cutAfter(start, side), kept: side, slack },
      { contig: mate.contig, cut: cutAfter(mate.pos, mate.side), kept: mate.side, slack },
    ],
  ];
}

function partnersAt({ contig, cut, kept, slack }: JunctionEnd, genes: GeneMap): Partner[] {
  const partners: Partner[] = [];
  for (const { symbol, main, minor, proteinCoding } of genes.overlapping(contig, cut, cut)) {
    const transcript = [...main, ...minor].find((each) => each.cds !== null && isCutInside(each, cut));
    if (!proteinCoding || transcript === undefined) continue;
    partners.push({
      symbol,
      transcript,
      cut,
      slack,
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

/** How many bases of a codon come before the cut. Null unless it is surely in an intron of the coding sequence. */
function phaseAtCut({ transcript, cut, slack }: Partner): number | null {
  const cds = transcript.cds!;
  if (!isCutInside(cds, cut) || isCutInExon(transcript, cut)) return null;
  if (exonicBases(transcript, { start: cut + 1 - slack, end: cut + slack }) > 0) return null;
  const before = codingBases(transcript, transcript) - codingBases(transcript, downstreamOf(transcript, cut));
  return (before + cds.missingBases) % 3;
}

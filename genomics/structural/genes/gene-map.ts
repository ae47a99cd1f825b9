import {
  codingLength,
  lastStartingBy,
  preferenceRank,
  type Transcript,
} from '../../consequence/transcript.js';
import type { Bundle } from '../../reference/bundle.js';
import type { Contig, Span } from '../../reference/genome.js';
import { constraintLayer } from '../../reference/layers/constraint/index.js';
import type { GeneConstraint } from '../../reference/layers/constraint/types.js';
import { dosageLayer } from '../../reference/layers/dosage/index.js';
import type { GeneDosage } from '../../reference/layers/dosage/types.js';
import { transcriptsLayer } from '../../reference/layers/transcripts/index.js';
import { codingBases } from './geometry.js';

export interface MappedGene extends Span {
  symbol: string;
  /** MANE Select and Plus Clinical, or else the best stand-in. Only these earn points. */
  main: Transcript[];
  /** The isoforms that reach further, or have a coding exon that the others lack. */
  minor: Transcript[];
  proteinCoding: boolean;
  dosage: GeneDosage | null;
  constraint: GeneConstraint | null;
}

interface ContigGenes {
  genes: MappedGene[];
  /** The furthest end of any gene up to each index. */
  reach: number[];
}

/** The genes of a bundle with their dosage and constraint, gathered a contig at a time. */
export class GeneMap {
  private readonly contigs = new Map<Contig, ContigGenes>();

  constructor(private readonly bundle: Bundle) {}

  /** Whether finding no gene in the span means that there is none. */
  covers(contig: Contig, { start, end }: Span): boolean {
    const regions = this.bundle.layer(transcriptsLayer)?.regions;
    return regions
      ? regions.contains(contig, start, Math.min(end, contig.length))
      : this.on(contig).genes.length > 0;
  }

  overlapping(contig: Contig, start: number, end: number): MappedGene[] {
    const { genes, reach } = this.on(contig);
    const found: MappedGene[] = [];
    for (let at = lastStartingBy(genes, end); at >= 0 && reach[at] >= start; at--) {
      if (genes[at].end >= start) found.push(genes[at]);
    }
    return found.reverse();
  }

  private on(contig: Contig): ContigGenes {
    let loaded = this.contigs.get(contig);
    if (loaded === undefined) {
      const transcripts = this.bundle.layer(transcriptsLayer)?.overlapping(contig, 1, contig.length) ?? [];
      const genes = groupedByGene(transcripts).map((group) => this.mappedGene(group));
      let furthest = 0;
      loaded = { genes, reach: genes.map(({ end }) => (furthest = Math.max(furthest, end))) };
      this.contigs.set(contig, loaded);
    }
    return loaded;
  }

  private mappedGene({ symbol, start, end, transcripts }: GeneGroup): MappedGene {
    transcripts.sort((a, b) => preferenceRank(a) - preferenceRank(b) || codingLength(b) - codingLength(a));
    const main = transcripts.filter(
      (transcript, index) => index === 0 || transcript.mane === 'plus_clinical',
    );
    const kept = [...main];
    for (const transcript of transcripts) if (addsTo(kept, transcript)) kept.push(transcript);
    return {
      symbol,
      start,
      end,
      main,
      minor: kept.slice(main.length),
      proteinCoding: main[0].cds !== null && main[0].biotype === 'protein_coding',
      dosage: this.bundle.layer(dosageLayer)?.gene(symbol) ?? null,
      constraint: this.bundle.layer(constraintLayer)?.gene(symbol) ?? null,
    };
  }
}

interface GeneGroup extends Span {
  symbol: string;
  transcripts: Transcript[];
}

/** Sources name one gene by different ids, and some symbols name many loci, so group by symbol and overlap. */
function groupedByGene(byStart: Transcript[]): GeneGroup[] {
  const groups: GeneGroup[] = [];
  const latest = new Map<string, GeneGroup>();
  for (const transcript of byStart) {
    const { start, end } = transcript;
    const symbol = transcript.symbol ?? transcript.geneId ?? transcript.id;
    const group = latest.get(symbol);
    if (
      group &&
      (start <= group.end || (transcript.geneId && transcript.geneId === group.transcripts[0].geneId))
    ) {
      group.transcripts.push(transcript);
      group.end = Math.max(group.end, end);
    } else {
      latest.set(symbol, groups[groups.push({ symbol, start, end, transcripts: [transcript] }) - 1]);
    }
  }
  return groups;
}

function addsTo(kept: Transcript[], transcript: Transcript): boolean {
  if (kept.includes(transcript)) return false;
  if (kept.every(({ start }) => transcript.start < start) || kept.every(({ end }) => transcript.end > end))
    return true;
  if (transcript.biotype !== 'protein_coding' || transcript.lowConfidence) return false;
  return transcript.exons.some(
    (exon) => codingBases(transcript, exon) > 0 && kept.every((other) => codingBases(other, exon) === 0),
  );
}

import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { BoundedCache } from '../../../consequence/bounded-cache.js';
import {
  codingLength,
  preferenceRank,
  type Transcript,
  withoutVersion,
} from '../../../consequence/transcript.js';
import { BlockFile } from '../../block-file.js';
import type { Contig, Genome, Span } from '../../genome.js';
import { readStoredJson } from '../../json-file.js';
import { Regions } from '../../regions.js';
import type { GenesReader } from '../genes/index.js';
import { NameIndex, NameIndexWriter } from '../genes/name-index.js';
import type { ManeReader } from '../mane/index.js';
import { blocksOfExons } from './alignment.js';
import type { TranscriptsReader } from './types.js';

const CHUNKS_FILE = 'chunks.bin';
const INDEX_FILE = 'chunks.json';
const ACCESSIONS_FILE = 'accessions.bin';
const GENES_FILE = 'genes.bin';
const COVERAGE_FILE = 'coverage.json';

/** Transcripts are stored by start, in compressed chunks. A transcript's number is its chunk's and its place. */
const CHUNK_SIZE = 64;
const CACHED_CHUNKS = 512;

type ChunkEntry = [contig: number, start: number, end: number, offset: number, length: number];

/** Exons are the gaps between their bounds, and blocks are kept only where the exons do not give them. */
type StoredTranscript = Omit<Transcript, 'contig' | 'exons' | 'blocks'> & {
  steps: number[];
  blocks?: Transcript['blocks'];
};

/** Takes the transcripts of one contig at a time, in the genome's order. */
export function writeTranscripts(directory: string, byContig: Iterable<readonly Transcript[]>): void {
  const [accessions, genes] = [new NameIndexWriter<number>(), new NameIndexWriter<number>()];
  const index: ChunkEntry[] = [];
  const packed: Buffer[] = [];
  let offset = 0;
  for (const chunk of chunksOf(byContig)) {
    for (const [place, transcript] of chunk.entries()) {
      const number = index.length * CHUNK_SIZE + place;
      accessions.add(accessionsOf(transcript).map(withoutVersion), number);
      genes.add([transcript.symbol, transcript.hgncId, transcript.geneId], number);
    }
    const bytes = deflateRawSync(JSON.stringify(chunk.map(toStored)), { level: 3 });
    const end = Math.max(...chunk.map((transcript) => transcript.end));
    index.push([chunk[0].contig.index, chunk[0].start, end, offset, bytes.length]);
    offset += bytes.length;
    packed.push(bytes);
  }
  writeFileSync(join(directory, CHUNKS_FILE), Buffer.concat(packed));
  writeFileSync(join(directory, INDEX_FILE), JSON.stringify(index));
  accessions.write(join(directory, ACCESSIONS_FILE));
  genes.write(join(directory, GENES_FILE));
}

export function writeCoverage(directory: string, regions: Regions | null): void {
  if (regions) writeFileSync(join(directory, COVERAGE_FILE), JSON.stringify(regions));
}

function* chunksOf(byContig: Iterable<readonly Transcript[]>): Generator<Transcript[]> {
  for (const transcripts of byContig) {
    const sorted = transcripts.toSorted((a, b) => a.start - b.start);
    for (let at = 0; at < sorted.length; at += CHUNK_SIZE) yield sorted.slice(at, at + CHUNK_SIZE);
  }
}

function accessionsOf({ id, proteinId, partnerId, partnerProteinId }: Transcript): string[] {
  return [id, proteinId, partnerId, partnerProteinId].filter((accession) => accession !== null);
}

function toStored({ contig, exons, blocks, ...fields }: Transcript): StoredTranscript {
  const steps = exons.flatMap(({ start, end }, index) => [start - (exons[index - 1]?.end ?? 0), end - start]);
  return { ...fields, steps, blocks: fields.alignmentGaps ? blocks : undefined };
}

// Every field is spelt out so that all transcripts have one shape, which the hot loop depends on.
function fromStored(stored: StoredTranscript, contig: Contig): Transcript {
  const exons: Span[] = [];
  for (let at = 0, end = 0; at < stored.steps.length; at += 2) {
    const start = end + stored.steps[at];
    end = start + stored.steps[at + 1];
    exons.push({ start, end });
  }
  const plainBlocks = blocksOfExons(exons, stored.strand);
  return {
    id: stored.id,
    proteinId: stored.proteinId,
    geneId: stored.geneId,
    symbol: stored.symbol,
    hgncId: stored.hgncId,
    biotype: stored.biotype,
    contig,
    start: stored.start,
    end: stored.end,
    strand: stored.strand,
    exons: plainBlocks,
    blocks: stored.blocks ?? plainBlocks,
    alignmentGaps: stored.alignmentGaps,
    unalignedDifference: stored.unalignedDifference,
    alignmentUnknown: stored.alignmentUnknown,
    cds: stored.cds,
    recodedResidues: stored.recodedResidues,
    matureMirnas: stored.matureMirnas,
    mane: stored.mane,
    partnerId: stored.partnerId,
    partnerProteinId: stored.partnerProteinId,
    canonical: stored.canonical,
    lowConfidence: stored.lowConfidence,
  };
}

export class TranscriptStore implements TranscriptsReader {
  readonly regions: Regions | null;
  private readonly index: ChunkEntry[];
  private readonly chunksOfContig = new Map<number, number[]>();
  private readonly chunks = new BoundedCache(CACHED_CHUNKS, (chunk: number) => this.readChunk(chunk));
  private readonly file: BlockFile;
  private readonly accessions: NameIndex<number>;
  private readonly geneNames: NameIndex<number>;

  constructor(
    directory: string,
    private readonly genome: Genome,
    private readonly genes: GenesReader | null,
    private readonly mane: ManeReader | null,
  ) {
    this.index = readStoredJson(join(directory, INDEX_FILE));
    this.index.forEach(([contig], chunk) => {
      const chunks = this.chunksOfContig.get(contig);
      if (chunks) chunks.push(chunk);
      else this.chunksOfContig.set(contig, [chunk]);
    });
    const coverage = join(directory, COVERAGE_FILE);
    this.regions = existsSync(coverage) ? new Regions(readStoredJson(coverage)) : null;
    this.file = new BlockFile(join(directory, CHUNKS_FILE));
    this.accessions = new NameIndex(join(directory, ACCESSIONS_FILE));
    this.geneNames = new NameIndex(join(directory, GENES_FILE));
  }

  overlapping(contig: Contig, start: number, end: number): Transcript[] {
    const found: Transcript[] = [];
    for (const chunk of this.chunksOfContig.get(contig.index) ?? []) {
      const entry = this.index[chunk];
      if (entry[1] > end) break;
      if (entry[2] < start) continue;
      for (const transcript of this.chunks.get(chunk)) {
        if (transcript.start <= end && transcript.end >= start) found.push(transcript);
      }
    }
    return found;
  }

  byAccession(accession: string): Transcript[] {
    const wanted = accession.toUpperCase();
    const distance = (transcript: Transcript): number => {
      const accessions = accessionsOf(transcript).map((name) => name.toUpperCase());
      const isOwn = [transcript.id, transcript.proteinId].some(
        (name) => name !== null && withoutVersion(name.toUpperCase()) === withoutVersion(wanted),
      );
      return (accessions.includes(wanted) ? 0 : 2) + (isOwn ? 0 : 1);
    };
    return this.load(this.accessions.get(withoutVersion(wanted))).sort((a, b) => distance(a) - distance(b));
  }

  byGene(gene: string): Transcript[] {
    let numbers = this.geneNames.get(/^ENSG/i.test(gene) ? withoutVersion(gene) : gene);
    if (numbers.length === 0) {
      const known = [...(this.mane?.byGene(gene) ?? []), ...(this.genes?.search(gene) ?? [])];
      const identities = new Set(known.map(({ hgncId, symbol }) => hgncId ?? symbol));
      // A former symbol that two genes have had names neither.
      if (identities.size === 1)
        numbers = [...identities, known[0].symbol].flatMap((name) => this.geneNames.get(name));
    }
    return this.load([...new Set(numbers)]).sort(
      (a, b) => preferenceRank(a) - preferenceRank(b) || codingLength(b) - codingLength(a),
    );
  }

  covers(contig: Contig): boolean {
    return this.chunksOfContig.has(contig.index);
  }

  private load(numbers: readonly number[]): Transcript[] {
    return numbers.map((number) => this.chunks.get(Math.floor(number / CHUNK_SIZE))[number % CHUNK_SIZE]);
  }

  private readChunk(chunk: number): Transcript[] {
    const [contig, , , offset, length] = this.index[chunk];
    const stored: StoredTranscript[] = JSON.parse(inflateRawSync(this.file.read(offset, length)).toString());
    return stored.map((transcript) => fromStored(transcript, this.genome.contigs[contig]));
  }
}

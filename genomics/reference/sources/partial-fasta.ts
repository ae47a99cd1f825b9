import { buffer } from 'node:stream/consumers';
import { BgzipIndexedFasta } from '@gmod/indexedfasta';
import type { GenericFilehandle } from 'generic-filehandle2';
import type { Assembly } from '../../../common/assembly.js';
import type { FastaHandler } from '../../formats/fasta/reader.js';
import { damagedFile } from '../../formats/text/decompress.js';
import { canonicalContigName, knownChromosome } from '../assemblies.js';
import type { Span } from '../genome.js';
import { mergedSpans } from '../regions.js';
import type { NamedSpan } from '../install/plan.js';
import { isLetter } from '../sequence/base-codes.js';
import { inMemory } from './indexed-vcf.js';
import type { StoredFile } from './stored-file.js';

export interface WantedSequence {
  assembly: Assembly;
  regions: readonly NamedSpan[];
}

/** Gives every chromosome its true length, and fetches only the wanted bases of a bgzipped FASTA. */
export async function readIndexedFasta(
  [file, fai, gzi]: readonly StoredFile[],
  wanted: WantedSequence,
  handler: FastaHandler,
  onBases: (count: number) => void,
): Promise<void> {
  const read = (length: number, position: number): Promise<Buffer> =>
    buffer(file.range(position, position + length));
  const fasta = new BgzipIndexedFasta({
    fasta: { read } as unknown as GenericFilehandle,
    fai: await inMemory(fai),
    gzi: await inMemory(gzi),
  });
  const lengths = await fasta.getSequenceSizes();
  let fetched = 0;
  for (const name of await fasta.getSequenceNames()) {
    if (knownChromosome(wanted.assembly, name) === null) continue;
    handler.startContig(name);
    let position = 0;
    for (const span of spansOn(wanted, name).filter(({ start }) => start <= lengths[name])) {
      const end = Math.min(span.end, lengths[name]);
      const bases = Buffer.from((await fasta.getSequence(name, span.start - 1, end)) ?? '');
      if (bases.length !== end - span.start + 1) throw damagedFile(file.name, 'it does not match its index');
      handler.skip(span.start - 1 - position);
      handler.append(bases, 0, bases.length);
      position = end;
      onBases((fetched += bases.length));
    }
    handler.skip(lengths[name] - position);
  }
}

/** For a FASTA without an index: passes on the wanted bases, and the others as unknown. */
export class MaskingHandler implements FastaHandler {
  private spans: Span[] = [];
  private position = 0;

  constructor(
    private readonly wanted: WantedSequence,
    private readonly handler: FastaHandler,
  ) {}

  startContig(name: string): void {
    this.spans = spansOn(this.wanted, name);
    this.position = 0;
    this.handler.startContig(name);
  }

  append(bytes: Uint8Array, start: number, end: number): void {
    for (let at = start; at < end;) {
      while (this.spans.length > 0 && this.spans[0].end <= this.position) this.spans.shift();
      const span = this.spans.at(0);
      const inside = span !== undefined && this.position >= span.start - 1;
      const room = span === undefined ? end - at : (inside ? span.end : span.start - 1) - this.position;
      const from = at;
      let letters = 0;
      for (; at < end && letters < room; at++) if (isLetter(bytes[at])) letters++;
      if (inside) this.handler.append(bytes, from, at);
      else this.handler.skip(letters);
      this.position += letters;
    }
  }

  skip(unknownBases: number): void {
    this.position += unknownBases;
    this.handler.skip(unknownBases);
  }
}

function spansOn({ assembly, regions }: WantedSequence, name: string): Span[] {
  const canonical = canonicalContigName(assembly, name);
  return mergedSpans(regions.filter(({ chrom }) => chrom === canonical));
}

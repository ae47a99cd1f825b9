import { join } from 'node:path';
import type { Assembly } from '../../../common/assembly.js';
import { canonicalContigName } from '../assemblies.js';
import { BlockFile } from '../block-file.js';
import { type Contig, type Genome, type Span, UNKNOWN_BASE } from '../genome.js';
import { readStoredJson } from '../json-file.js';
import { Regions, type RegionsData } from '../regions.js';
import { BASE_LETTERS } from './base-codes.js';

export const GENOME_LAYER = { name: 'fasta', version: 1 };
export const INDEX_FILE = 'contigs.json';
export const BASES_FILE = 'bases.bin';

/** Bases are stored four to a byte, in pages. A page that holds nothing but N is not stored. */
export const PAGE_SHIFT = 16;
export const PAGE_BASES = 1 << PAGE_SHIFT;
export const PAGE_BYTES = PAGE_BASES / 4;

export interface GenomeIndex {
  /** `pages` lists runs of stored pages: the first page's number, its place in the file, and how many. */
  contigs: { name: string; length: number; pages: [page: number, place: number, count: number][] }[];
  known: RegionsData;
}

const CACHED_PAGES = 1024;
const REMEMBERED_SPELLINGS = 10_000;
/** Up to this length, joining letters is faster than decoding a buffer. */
const SHORT_TEXT = 12;

export function openGenome(directory: string, assembly: Assembly): Genome {
  const index: GenomeIndex = readStoredJson(join(directory, INDEX_FILE));
  return new PackedGenome(assembly, index, new BlockFile(join(directory, BASES_FILE)));
}

class PackedGenome implements Genome {
  readonly contigs: Contig[];
  private readonly byCanonicalName = new Map<string, Contig>();
  private readonly bySpelling = new Map<string, Contig | null>();
  private readonly known: Regions;
  private readonly pages = new Map<number, Uint8Array>();
  private readonly scratch = Buffer.allocUnsafeSlow(4096);

  // The window is a stretch of known bases within one page: the last one that was read.
  private windowContig: Contig | null = null;
  private windowStart = 0;
  private windowEnd = 0;
  private windowPage: Uint8Array = new Uint8Array(0);

  constructor(
    private readonly assembly: Assembly,
    private readonly index: GenomeIndex,
    private readonly file: BlockFile,
  ) {
    this.known = new Regions(index.known);
    this.contigs = index.contigs.map(({ name, length }, place) => {
      const canonical = canonicalContigName(assembly, name);
      const contig = { index: place, name, length, mitochondrial: canonical === 'MT' };
      this.byCanonicalName.set(canonical, contig);
      return contig;
    });
  }

  contig(name: string): Contig | null {
    let contig = this.bySpelling.get(name);
    if (contig === undefined) {
      contig = this.byCanonicalName.get(canonicalContigName(this.assembly, name)) ?? null;
      if (this.bySpelling.size < REMEMBERED_SPELLINGS) this.bySpelling.set(name, contig);
    }
    return contig;
  }

  baseAt(contig: Contig, pos: number): number {
    if (!this.inWindow(contig, pos, pos) && !this.moveWindow(contig, pos)) return UNKNOWN_BASE;
    const offset = (pos - 1) & (PAGE_BASES - 1);
    return BASE_LETTERS[(this.windowPage[offset >> 2] >> ((offset & 3) << 1)) & 3];
  }

  bases(contig: Contig, start: number, end: number): string {
    const length = end - start + 1;
    if (length > this.scratch.length) return this.bytes(contig, start, end).toString('latin1');
    if (length > SHORT_TEXT)
      return this.unpack(contig, start, end, this.scratch).toString('latin1', 0, length);
    let text = '';
    for (let pos = start; pos <= end; pos++) text += String.fromCharCode(this.baseAt(contig, pos));
    return text;
  }

  bytes(contig: Contig, start: number, end: number): Buffer {
    return this.unpack(contig, start, end, Buffer.allocUnsafe(Math.max(0, end - start + 1)));
  }

  hasSequence(contig: Contig, start: number, end: number): boolean {
    return this.inWindow(contig, start, end) || this.known.contains(contig, start, end);
  }

  sequenceRegions(contig: Contig): Span[] {
    return this.known.spans(contig);
  }

  private unpack(contig: Contig, start: number, end: number, target: Buffer): Buffer {
    if (this.inWindow(contig, start, end)) {
      this.unpackKnown(contig, start, end, target, 0);
      return target;
    }
    target.fill(UNKNOWN_BASE, 0, Math.max(0, end - start + 1));
    for (const span of this.known.spans(contig, start, end)) {
      this.unpackKnown(contig, span.start, span.end, target, span.start - start);
    }
    return target;
  }

  private unpackKnown(contig: Contig, start: number, end: number, target: Buffer, at: number): void {
    for (let pos = start; pos <= end;) {
      if (!this.inWindow(contig, pos, pos)) this.moveWindow(contig, pos);
      const page = this.windowPage;
      for (const last = Math.min(end, this.windowEnd); pos <= last; pos++) {
        const offset = (pos - 1) & (PAGE_BASES - 1);
        target[at++] = BASE_LETTERS[(page[offset >> 2] >> ((offset & 3) << 1)) & 3];
      }
    }
  }

  private inWindow(contig: Contig, start: number, end: number): boolean {
    return contig === this.windowContig && start >= this.windowStart && end <= this.windowEnd;
  }

  /** False, and nothing moves, where the base at `pos` is unknown. */
  private moveWindow(contig: Contig, pos: number): boolean {
    if (!this.known.contains(contig, pos, pos)) return false;
    const page = (pos - 1) >>> PAGE_SHIFT;
    const spans = this.known.spans(contig, page * PAGE_BASES + 1, (page + 1) * PAGE_BASES);
    const { start, end } = spans.find((span) => span.end >= pos)!;
    this.windowPage = this.readPage(contig, page);
    this.windowContig = contig;
    this.windowStart = start;
    this.windowEnd = end;
    return true;
  }

  private readPage(contig: Contig, page: number): Uint8Array {
    const [first, firstPlace] = this.index.contigs[contig.index].pages.findLast((run) => run[0] <= page)!;
    const place = firstPlace + page - first;
    let bytes = this.pages.get(place);
    if (bytes === undefined) {
      bytes = this.pages.size < CACHED_PAGES ? new Uint8Array(PAGE_BYTES) : this.evictOldestPage();
      this.windowContig = null;
      this.file.readInto(bytes, place * PAGE_BYTES, PAGE_BYTES);
      this.pages.set(place, bytes);
    }
    return bytes;
  }

  private evictOldestPage(): Uint8Array {
    const [[place, bytes]] = this.pages;
    this.pages.delete(place);
    return bytes;
  }
}

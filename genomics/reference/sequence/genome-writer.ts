import { closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BASE_CODES, isLetter, NOT_A_BASE } from './base-codes.js';
import {
  BASES_FILE,
  type GenomeIndex,
  INDEX_FILE,
  PAGE_BASES,
  PAGE_BYTES,
  PAGE_SHIFT,
} from './packed-genome.js';

/** Packs contigs one after another, each from its start to its end. */
export class GenomeWriter {
  /** How many bases of the current contig have been given. */
  position = 0;
  private readonly index: GenomeIndex = { contigs: [], known: {} };
  private readonly descriptor: number;
  private readonly page = new Uint8Array(PAGE_BYTES);
  private pageNumber = -1;
  private storedPages = 0;
  private known: number[] = [];

  constructor(private readonly directory: string) {
    this.descriptor = openSync(join(directory, BASES_FILE), 'w');
  }

  startContig(name: string): void {
    this.endContig();
    this.known = this.index.known[this.index.contigs.length] = [];
    this.index.contigs.push({ name, length: 0, pages: [] });
  }

  /** Blanks and line ends are ignored. Any letter but A, C, G and T is an unknown base. */
  append(bytes: Uint8Array, start: number, end: number): void {
    for (let at = start; at < end;) {
      let unknown = 0;
      for (; at < end && BASE_CODES[bytes[at]] === NOT_A_BASE; at++) if (isLetter(bytes[at])) unknown++;
      this.position += unknown;
      if (at < end) at = this.appendKnown(bytes, at, end);
    }
  }

  skip(unknownBases: number): void {
    this.position += unknownBases;
  }

  finish(): GenomeIndex {
    this.endContig();
    writeFileSync(join(this.directory, INDEX_FILE), JSON.stringify(this.index));
    return this.index;
  }

  close(): void {
    closeSync(this.descriptor);
  }

  /** Goes on until an unknown base or the end of the page, and gives where it stopped. */
  private appendKnown(bytes: Uint8Array, start: number, end: number): number {
    const { page, position, known } = this;
    if (position >>> PAGE_SHIFT !== this.pageNumber) this.storePage();
    this.pageNumber = position >>> PAGE_SHIFT;
    let offset = position & (PAGE_BASES - 1);
    let at = start;
    for (; at < end && offset < PAGE_BASES; at++) {
      if ((offset & 3) === 0) {
        const packed = packWholeBytes(bytes, at, Math.min(end, at + PAGE_BASES - offset), page, offset >> 2);
        at += packed;
        offset += packed;
        if (at === end || offset === PAGE_BASES) break;
      }
      const code = BASE_CODES[bytes[at]];
      if (code !== NOT_A_BASE) page[offset >> 2] |= code << ((offset++ & 3) << 1);
      else if (isLetter(bytes[at])) break;
    }
    this.position = this.pageNumber * PAGE_BASES + offset;
    if (known.at(-1) === position) known[known.length - 1] = this.position;
    else known.push(position + 1, this.position);
    return at;
  }

  private storePage(): void {
    if (this.pageNumber < 0) return;
    writeFileSync(this.descriptor, this.page);
    const { pages } = this.index.contigs.at(-1)!;
    const run = pages.at(-1);
    if (run !== undefined && run[0] + run[2] === this.pageNumber) run[2]++;
    else pages.push([this.pageNumber, this.storedPages, 1]);
    this.storedPages++;
    this.page.fill(0);
    this.pageNumber = -1;
  }

  private endContig(): void {
    this.storePage();
    const contig = this.index.contigs.at(-1);
    if (contig !== undefined) contig.length = this.position;
    this.position = 0;
  }
}

/** Packs four bases at a time for as long as there are four in a row, and gives how many that were. */
function packWholeBytes(
  bytes: Uint8Array,
  start: number,
  end: number,
  page: Uint8Array,
  pageStart: number,
): number {
  const codes = BASE_CODES;
  let at = start;
  for (let target = pageStart; at + 4 <= end; at += 4) {
    const first = codes[bytes[at]];
    const second = codes[bytes[at + 1]];
    const third = codes[bytes[at + 2]];
    const fourth = codes[bytes[at + 3]];
    if ((first | second | third | fourth) > 3) break;
    page[target++] = first | (second << 2) | (third << 4) | (fourth << 6);
  }
  return at - start;
}

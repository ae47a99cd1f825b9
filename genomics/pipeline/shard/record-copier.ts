import type { ByteWriter } from '../../formats/byte-writer.js';
import { DOT, EQUALS, findByte, NEWLINE, SEMICOLON, spells } from '../../formats/vcf/bytes.js';
import { Column, type VcfRecord } from '../../formats/vcf/record.js';
import type { UndeclaredNames } from '../part-summary.js';
import type { OutputHeader } from './output-header.js';

/** Of each kind. A file with more is junk, and its header should not grow without bound. */
const MOST_UNDECLARED_NAMES = 10_000;

interface InfoKey {
  name: string;
  /** Its name in the output; null where its entries are dropped. */
  outputName: string | null;
  /** True once the header is known to define it, or it has been noted as undeclared with a value. */
  settled: boolean;
  /** The key that followed it last time. Callers write keys in one order, so it nearly always does again. */
  next: InfoKey | null;
}

/** Copies records to the output with room for more INFO entries, and notes the names that the header lacks. */
export class RecordCopier {
  /** Whether the record last opened has an INFO key that can extend its span. */
  hasExtentKey = false;

  private readonly undeclared = {
    contig: new Set<string>(),
    FILTER: new Set<string>(),
    INFO: new Set<string>(),
    flag: new Set<string>(),
    FORMAT: new Set<string>(),
  };
  private readonly keys = new Map<string, InfoKey>();
  private readonly beforeFirstKey: InfoKey = { name: '', outputName: '', settled: true, next: null };
  private readonly endKey: InfoKey;
  private readonly lengthKey: InfoKey;
  private chrom = '';
  private filter: string | null = null;
  private formatKeys: readonly string[] = [];
  private infoStart = 0;

  constructor(
    private readonly out: ByteWriter,
    private readonly output: OutputHeader,
  ) {
    this.endKey = this.keyNamed('END');
    this.lengthKey = this.keyNamed('SVLEN');
  }

  /** Writes the record up to the end of its INFO. */
  open(record: VcfRecord): void {
    const { out } = this;
    this.noteNames(record);
    this.hasExtentKey = false;
    const start = record.columnStart(Column.INFO);
    this.infoStart = out.length + start - record.start;
    if (record.isMissing(Column.INFO)) return out.copy(record.bytes, record.start, start);
    if (!this.readKeys(record)) return out.copy(record.bytes, record.start, record.columnEnd(Column.INFO));
    out.copy(record.bytes, record.start, start);
    this.writeChangedInfo(record);
  }

  /** Starts one more INFO entry. */
  separate(): void {
    const { out } = this;
    if (out.length > this.infoStart && out.buffer[out.length - 1] !== SEMICOLON) out.byte(SEMICOLON);
  }

  /** Writes the rest of the record. */
  close(record: VcfRecord): void {
    const { out } = this;
    if (out.length === this.infoStart) out.byte(DOT);
    out.copy(record.bytes, record.columnEnd(Column.INFO), record.end);
    out.byte(NEWLINE);
  }

  undeclaredNames(): UndeclaredNames {
    const { contig, FILTER, INFO, flag, FORMAT } = this.undeclared;
    return {
      contig: [...contig],
      FILTER: [...FILTER],
      INFO: [...INFO],
      flag: [...flag],
      FORMAT: [...FORMAT],
    };
  }

  private noteNames(record: VcfRecord): void {
    const { header } = this.output;
    const { chrom, filter, formatKeys } = record;
    if (chrom !== this.chrom && !header.contigs.has(chrom)) this.undeclared.contig.add(chrom);
    if (filter !== this.filter && filter !== null && filter !== 'PASS') {
      for (const name of filter.split(';'))
        if (!header.filters.has(name) && name !== 'PASS') this.note('FILTER', name);
    }
    if (formatKeys !== this.formatKeys) {
      for (const key of formatKeys) if (!header.format.has(key)) this.note('FORMAT', key);
    }
    this.chrom = chrom;
    this.filter = filter;
    this.formatKeys = formatKeys;
  }

  private note(kind: keyof UndeclaredNames, name: string): void {
    if (this.undeclared[kind].size < MOST_UNDECLARED_NAMES) this.undeclared[kind].add(name);
  }

  /** Walks the INFO keys, and says whether any of them changes in the output. */
  private readKeys(record: VcfRecord): boolean {
    const { bytes } = record;
    const end = record.columnEnd(Column.INFO);
    let changes = false;
    let previous = this.beforeFirstKey;
    for (let at = record.columnStart(Column.INFO); at < end;) {
      let key = previous.next;
      let after = at + (key?.name.length ?? 0);
      const endsThere =
        after === end || (after < end && (bytes[after] === EQUALS || bytes[after] === SEMICOLON));
      if (key === null || !endsThere || !spells(bytes, at, after, key.name)) {
        after = findByte(bytes, EQUALS, at, findByte(bytes, SEMICOLON, at, end));
        key = previous.next = this.keyNamed(bytes.toString('utf8', at, after));
      }
      if (!key.settled) {
        key.settled = after < end && bytes[after] === EQUALS;
        this.note(key.settled ? 'INFO' : 'flag', key.outputName!);
      }
      if (key.outputName !== key.name) changes = true;
      if (key === this.endKey || key === this.lengthKey) this.hasExtentKey = true;
      previous = key;
      at = findByte(bytes, SEMICOLON, after, end) + 1;
    }
    return changes;
  }

  private writeChangedInfo(record: VcfRecord): void {
    const { bytes } = record;
    const infoEnd = record.columnEnd(Column.INFO);
    for (let at = record.columnStart(Column.INFO); at < infoEnd;) {
      const end = findByte(bytes, SEMICOLON, at, infoEnd);
      const after = findByte(bytes, EQUALS, at, end);
      const { name, outputName } = this.keyNamed(bytes.toString('utf8', at, after));
      if (outputName !== null) {
        this.separate();
        if (outputName !== name) this.out.text(outputName);
        this.out.copy(bytes, outputName === name ? at : after, end);
      }
      at = end + 1;
    }
  }

  private keyNamed(name: string): InfoKey {
    const known = this.keys.get(name);
    if (known) return known;
    const { header, keyChanges } = this.output;
    const outputName = keyChanges.has(name) ? keyChanges.get(name)! : name;
    const key = { name, outputName, settled: !outputName || header.info.has(outputName), next: null };
    if (this.keys.size < MOST_UNDECLARED_NAMES) this.keys.set(name, key);
    return key;
  }
}

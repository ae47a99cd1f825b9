import { Problem } from '../../../common/problem.js';
import { decodeText } from '../../../common/text.js';
import { lineTooLong, MAX_LINE_BYTES } from '../../formats/text/lines.js';
import { CARRIAGE_RETURN, HASH, NEWLINE } from '../../formats/vcf/bytes.js';
import { VcfHeader } from '../../formats/vcf/header.js';
import { Column, VcfRecord } from '../../formats/vcf/record.js';
import type { Allele } from '../allele.js';
import type { Genome } from '../genome.js';
import type { Source } from '../layer.js';
import type { AlleleWriter } from './allele-writer.js';
import { Checkpoint, type Resumable } from './checkpoint.js';
import type { InfoFields } from './info-fields.js';

const NO_HEADER = 'it has no #CHROM line above its records';

const CHECKPOINT_EVERY_MS = 30_000;

/** How far the source has been read. */
interface Place {
  resumeAt: number | null;
  line: number;
  headerLines: string[];
  /** The start of a line whose end is still to come. */
  unfinished: Buffer;
}

export interface VcfImport {
  source: Source;
  genome: Genome;
  writer: AlleleWriter;
  info: InfoFields;
  /**
   * All that the import changes as it goes, besides `writer`. Where this is given, an import that breaks off
   * is taken up where it stopped.
   */
  resumesWith?: readonly Resumable[];
  /** Whether an ALT has what the layer is about. Default: all do. */
  keeps?(record: VcfRecord, altIndex: number): boolean;
  /** Sets the other columns of the row that was just started. `info` then holds the record's fields. */
  onAllele(record: VcfRecord, altIndex: number, allele: Allele): void;
}

/** Starts one row for each ALT of a VCF, and gives its header. */
export async function importVcf({
  source,
  genome,
  writer,
  info,
  resumesWith,
  keeps,
  onAllele,
}: VcfImport): Promise<VcfHeader> {
  let place: Place = { resumeAt: 0, line: 0, headerLines: [], unfinished: Buffer.alloc(0) };
  const checkpoint = new Checkpoint(writer.directory, [
    { save: () => place, restore: (saved: Place) => (place = saved) },
    writer,
    ...(resumesWith ?? []),
  ]);
  checkpoint.restore();
  let record = recordUnder(place.headerLines);

  function importRecord(record: VcfRecord): void {
    const infoStart = record.columnStart(Column.INFO);
    if (record.pos < 0 || infoStart >= record.end)
      throw notVcf(source, `line ${place.line} is no VCF record`);
    const contig = genome.contig(record.chrom);
    const ref = upperCase(record.ref);
    const { alts } = record;
    let scanned = false;
    for (let altIndex = 0; altIndex < alts.length; altIndex++) {
      const allele =
        keeps?.(record, altIndex) === false
          ? writer.skip('no_value')
          : writer.add(contig, record.pos, ref, upperCase(alts[altIndex]));
      if (allele === null) continue;
      if (!scanned)
        info.scan(
          record.bytes,
          infoStart,
          record.header.samples.length > 0 ? record.columnEnd(Column.INFO) : record.end,
        );
      scanned = true;
      onAllele(record, altIndex, allele);
    }
  }

  function importLine(bytes: Buffer, start: number, newline: number): void {
    const end = bytes[newline - 1] === CARRIAGE_RETURN ? newline - 1 : newline;
    place.line++;
    if (end <= start) return;
    if (record !== null)
      return bytes[start] === HASH ? undefined : importRecord(record.read(bytes, start, end));
    const text = decodeText(bytes.subarray(start, end));
    if (!text.startsWith('#')) throw notVcf(source, NO_HEADER);
    place.headerLines.push(text);
    record = recordUnder(place.headerLines);
  }

  /** Only the line that spans two pieces is copied. */
  function importText(text: Buffer): void {
    let start = text.indexOf(NEWLINE) + 1;
    if (start > 0) {
      const first = Buffer.concat([place.unfinished, text.subarray(0, start)]);
      importLine(first, 0, first.length - 1);
      for (let newline; (newline = text.indexOf(NEWLINE, start)) >= 0; start = newline + 1)
        importLine(text, start, newline);
    }
    place.unfinished = start > 0 ? text.subarray(start) : Buffer.concat([place.unfinished, text]);
    if (place.unfinished.length > MAX_LINE_BYTES) throw lineTooLong(source);
  }

  let savedAt = Date.now();
  function save(): void {
    if (resumesWith && place.resumeAt) checkpoint.save();
    savedAt = Date.now();
  }

  try {
    for await (const { text, resumeAt } of source.pieces(place.resumeAt!)) {
      // Half a piece is no place to go on from.
      place.resumeAt = null;
      importText(text);
      place.resumeAt = resumeAt;
      if (Date.now() - savedAt > CHECKPOINT_EVERY_MS) save();
    }
  } catch (error) {
    save();
    throw error;
  }
  checkpoint.remove();
  importText(Buffer.of(NEWLINE));
  if (record === null) throw notVcf(source, NO_HEADER);
  return record.header;
}

function recordUnder(headerLines: readonly string[]): VcfRecord | null {
  return headerLines.at(-1)?.startsWith('#CHROM')
    ? new VcfRecord(VcfHeader.parse(`${headerLines.join('\n')}\n`))
    : null;
}

function upperCase(bases: string): string {
  return bases.length === 1 && bases < 'a' ? bases : bases.toUpperCase();
}

function notVcf(source: Source, cause: string): Problem {
  return new Problem(
    'invalid_reference_source',
    `${source.name} cannot be read as a VCF: ${cause}. Check the file and its layer.`,
  );
}

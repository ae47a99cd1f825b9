import { Problem } from '../../../common/problem.js';
import { wholeLineChunks } from '../../formats/text/lines.js';
import { CARRIAGE_RETURN, HASH, NEWLINE } from '../../formats/vcf/bytes.js';
import { VcfHeader } from '../../formats/vcf/header.js';
import { Column, VcfRecord } from '../../formats/vcf/record.js';
import type { Allele } from '../allele.js';
import type { Genome } from '../genome.js';
import type { Source } from '../layer.js';
import type { AlleleWriter } from './allele-writer.js';
import type { InfoFields } from './info-fields.js';

const NO_HEADER = 'it has no #CHROM line above its records';

export interface VcfImport {
  source: Source;
  genome: Genome;
  writer: AlleleWriter;
  info: InfoFields;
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
  keeps,
  onAllele,
}: VcfImport): Promise<VcfHeader> {
  const headerLines: string[] = [];
  let record: VcfRecord | null = null;
  let line = 0;

  function importRecord(record: VcfRecord): void {
    const infoStart = record.columnStart(Column.INFO);
    if (record.pos < 0 || infoStart >= record.end) throw notVcf(source, `line ${line} is no VCF record`);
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

  for await (const chunk of wholeLineChunks(source)) {
    for (let start = 0, next; start < chunk.length; start = next) {
      next = chunk.indexOf(NEWLINE, start) + 1;
      const end = chunk[next - 2] === CARRIAGE_RETURN ? next - 2 : next - 1;
      line++;
      if (end <= start) continue;
      if (record !== null) {
        if (chunk[start] !== HASH) importRecord(record.read(chunk, start, end));
        continue;
      }
      const text = chunk.toString('utf8', start, end).replace(/^\uFEFF/, '');
      if (!text.startsWith('#')) throw notVcf(source, NO_HEADER);
      headerLines.push(text);
      if (text.startsWith('#CHROM')) record = new VcfRecord(VcfHeader.parse(`${headerLines.join('\n')}\n`));
    }
  }
  if (record === null) throw notVcf(source, NO_HEADER);
  return record.header;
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

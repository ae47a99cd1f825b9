import { Problem } from '../../../common/problem.js';
import { lines, type TextSource } from '../text/lines.js';

/** 1-based, with both ends included. */
export interface BedRecord {
  chrom: string;
  start: number;
  end: number;
  name: string | null;
  /** Its line in the file, from 1. */
  line: number;
}

export async function* readBed(source: TextSource): AsyncGenerator<BedRecord> {
  let lineNumber = 0;
  for await (const line of lines(source)) {
    lineNumber++;
    if (/^(#|track\b|browser\b|\s*$)/.test(line)) continue;
    const [chrom, start, end, name] = line.trim().split(line.includes('\t') ? '\t' : / +/);
    if (!/^\d+$/.test(start) || !/^\d+$/.test(end) || Number(end) < Number(start)) {
      const detail = `Line ${lineNumber} of ${source.name} is not BED. It needs a contig, a start from 0 and an end.`;
      throw new Problem('invalid_reference_source', detail, { line: lineNumber });
    }
    yield {
      chrom,
      start: Number(start) + 1,
      end: Number(end),
      name: name && name !== '.' ? name : null,
      line: lineNumber,
    };
  }
}

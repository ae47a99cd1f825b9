import { Problem } from '../../../common/problem.js';
import { lines, type TextSource } from '../text/lines.js';

/** A stretch that two assemblies share without gaps. Positions are 1-based, on the forward strand. */
export interface AlignedBlock {
  fromChrom: string;
  fromStart: number;
  length: number;
  toChrom: string;
  toChromLength: number;
  /** Where `fromStart` lands. On a reversed block, later positions land before it. */
  toStart: number;
  reversed: boolean;
}

/** The blocks of a UCSC chain file. */
export async function* readChain(source: TextSource): AsyncGenerator<AlignedBlock> {
  let header: string[] | null = null;
  let from = 0;
  let to = 0;
  for await (const line of lines(source)) {
    if (/^(#|\s*$)/.test(line)) continue;
    const fields = line.trim().split(/\s+/);
    if (fields[0] === 'chain') {
      header = fields;
      [from, to] = [Number(fields[5]), Number(fields[10])];
      continue;
    }
    const [length, fromGap = 0, toGap = 0] = fields.map(Number);
    if (header === null || !Number.isInteger(from + to + length + fromGap + toGap)) {
      throw new Problem(
        'invalid_reference_source',
        `${source.name} is not a chain file. Check the file and its layer.`,
      );
    }
    const toChromLength = Number(header[8]);
    const reversed = header[9] === '-';
    const toStart = reversed ? toChromLength - to : to + 1;
    yield {
      fromChrom: header[2],
      fromStart: from + 1,
      length,
      toChrom: header[7],
      toChromLength,
      toStart,
      reversed,
    };
    from += length + fromGap;
    to += length + toGap;
  }
}

import { NEWLINE } from '../../formats/vcf/bytes.js';
import type { VcfRecord } from '../../formats/vcf/record.js';
import { isBlank, textEnd } from '../../formats/vcf/scanner.js';

/** The records of a shard by number, so that a record's neighbours can be read too. */
export class ShardLines {
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];

  constructor(private readonly text: Buffer) {
    for (let start = 0; start < text.length;) {
      const newline = text.indexOf(NEWLINE, start);
      const end = newline < 0 ? text.length : newline;
      if (!isBlank(text, start, end)) {
        this.starts.push(start);
        this.ends.push(textEnd(text, start, end));
      }
      start = end + 1;
    }
  }

  get count(): number {
    return this.starts.length;
  }

  read(number: number, into: VcfRecord): VcfRecord {
    return into.read(this.text, this.starts[number], this.ends[number]);
  }
}

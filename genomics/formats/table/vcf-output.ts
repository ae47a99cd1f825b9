import { createReadStream } from 'node:fs';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { carrierHeaderLines } from './carrier.js';
import { GENOTYPE_FORMAT, GENOTYPE_HEADER_LINES, NO_CALL } from './genotypes.js';

/** A column for each sample of a large cohort would make the VCF thousands of times the size of the table. */
const MAX_ROW_SAMPLES = 1000;
const MAX_CALLS = 100_000_000;
const FLUSH_CHARACTERS = 2 ** 20;

export interface OutputRecord {
  /** The first eight columns. */
  fixed: string;
  /** One call for each sample that has columns of its own. */
  calls: string[];
  /** The sample that the row names, and its call. */
  rowCall: { sample: string; call: string } | null;
}

/**
 * Writes the VCF. A table that names a sample in each row shows all its samples only at its end, so those
 * records wait in a draft until the header can be written.
 */
export class VcfOutput {
  private readonly rowSamples = new Map<string, number>();
  private records = 0;

  private constructor(
    private readonly path: string,
    private readonly handle: FileHandle,
    private readonly carried: string[],
    private readonly draftPath: string | null,
  ) {}

  /** `samples` is null where each row names its own. */
  static async open(path: string, carried: string[], samples: string[] | null): Promise<VcfOutput> {
    const draftPath = samples ? null : `${path}.draft`;
    const output = new VcfOutput(path, await open(draftPath ?? path, 'w'), carried, draftPath);
    if (samples) await output.handle.appendFile(headerText(carried, samples));
    return output;
  }

  async write(records: OutputRecord[]): Promise<void> {
    this.records += records.length;
    const lines = records.map(({ fixed, calls, rowCall }) => {
      if (this.draftPath === null) return recordText(fixed, calls);
      return rowCall ? `${this.indexOf(rowCall.sample)} ${rowCall.call} ${fixed}\n` : `-1 . ${fixed}\n`;
    });
    await this.handle.appendFile(lines.join(''));
  }

  /** False where the rows name too many samples to give each a column. */
  async finish(signal?: AbortSignal): Promise<boolean> {
    if (this.draftPath === null) return true;
    const fits = this.rowSamples.size <= MAX_ROW_SAMPLES && this.rowSamples.size * this.records <= MAX_CALLS;
    const samples = fits ? [...this.rowSamples.keys()] : [];
    const final = await open(this.path, 'w');
    try {
      let text = headerText(this.carried, samples);
      for await (const line of createInterface({ input: createReadStream(this.draftPath, { signal }) })) {
        const [index, call] = line.split(' ', 2);
        const calls = samples.map((_, column) => (column === Number(index) ? call : NO_CALL));
        text += recordText(line.slice(index.length + call.length + 2), calls);
        if (text.length < FLUSH_CHARACTERS) continue;
        await final.appendFile(text);
        text = '';
      }
      await final.appendFile(text);
    } finally {
      await final.close();
    }
    return fits;
  }

  async close(): Promise<void> {
    await this.handle.close();
    if (this.draftPath) await rm(this.draftPath, { force: true });
  }

  private indexOf(sample: string): number {
    if (!this.rowSamples.has(sample) && this.rowSamples.size <= MAX_ROW_SAMPLES) {
      this.rowSamples.set(sample, this.rowSamples.size);
    }
    return this.rowSamples.get(sample) ?? -1;
  }
}

function recordText(fixed: string, calls: string[]): string {
  return calls.length === 0 ? `${fixed}\n` : `${fixed}\t${GENOTYPE_FORMAT}\t${calls.join('\t')}\n`;
}

function headerText(carried: string[], samples: string[]): string {
  const columns = ['#CHROM', 'POS', 'ID', 'REF', 'ALT', 'QUAL', 'FILTER', 'INFO'];
  const lines = [
    '##fileformat=VCFv4.3',
    ...carrierHeaderLines(carried),
    '##INFO=<ID=END,Number=1,Type=Integer,Description="Last base of a symbolic allele">',
    '##INFO=<ID=SVLEN,Number=A,Type=Integer,Description="Length of a symbolic allele">',
    '##INFO=<ID=CN,Number=A,Type=Float,Description="Copy number">',
    '##INFO=<ID=IMPRECISE,Number=0,Type=Flag,Description="The breakpoints are not known to the base">',
    '##INFO=<ID=CIPOS,Number=2,Type=Integer,Description="Confidence interval around POS">',
    '##INFO=<ID=CIEND,Number=2,Type=Integer,Description="Confidence interval around END">',
    '##INFO=<ID=CHR2,Number=1,Type=String,Description="Contig of the other end of a breakend">',
    '##INFO=<ID=POS2,Number=1,Type=Integer,Description="Position of the other end of a breakend">',
    ...(samples.length > 0 ? GENOTYPE_HEADER_LINES : []),
    (samples.length > 0 ? [...columns, 'FORMAT', ...samples] : columns).join('\t'),
  ];
  return `${lines.join('\n')}\n`;
}

import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { Random } from '../../common/random.js';

/** One site in five is common. An exome then has 45,000 calls at those, and 5,000 at rare ones. */
const MEAN_CARRIER_SHARE = { common: 0.45, rare: 0.0125 };

/** Seeded exomes, drawn from the sites of the workload's 500,000 calls. */
export class Exomes {
  private readonly random = new Random(5);
  private readonly header: string[];
  readonly sites: { cells: string[]; carrierShare: number }[];
  private made = 0;

  constructor(calls: string) {
    const lines = gunzipSync(readFileSync(calls)).toString().trimEnd().split('\n');
    this.header = lines.filter((line) => line.startsWith('##'));
    this.sites = lines.slice(this.header.length + 1).map((line, at) => ({
      cells: line.split('\t', 9),
      carrierShare: 2 * this.random.next() * MEAN_CARRIER_SHARE[at % 5 === 0 ? 'common' : 'rare'],
    }));
  }

  /** Writes the next few people as one VCF. */
  write(path: string, people: number): void {
    const names = Array.from({ length: people }, () => `person${this.made++}`);
    const lines = [
      ...this.header,
      `#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\t${names.join('\t')}`,
    ];
    for (const { cells, carrierShare } of this.sites) {
      const calls = names.map(() => (this.random.next() < carrierShare ? this.call() : '.'));
      if (calls.some((call) => call !== '.')) lines.push([...cells, ...calls].join('\t'));
    }
    writeFileSync(path, `${lines.join('\n')}\n`);
  }

  private call(): string {
    const [reference, alternate] = [this.random.between(8, 40), this.random.between(8, 40)];
    return `0/1:${reference},${alternate}:${reference + alternate}:${this.random.between(20, 99)}`;
  }
}

import { createWriteStream, existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { lines, textFile } from '../../genomics/formats/text/lines.js';
import { FIXED_COLUMNS } from '../../genomics/formats/vcf/header.js';
import type { InstalledWorkload } from '../annotate/workload.js';

const CALLS = [
  '0/0:30,0:30:90',
  '0/0:41,0:41:99',
  '0/0:22,0:22:63',
  '0/1:17,14:31:99',
  '0/0:35,1:36:84',
  '1/1:0,28:28:81',
  './.',
];
/** Of the workload's calls, so that the cohort's sites lie in many genes. */
const EVERY_NTH = 50;

/** A joint-called VCF at some of the workload's sites. */
export async function cohortVcf(
  workload: InstalledWorkload,
  samples: number,
  records: number,
): Promise<string> {
  const path = join(workload.directory, `cohort-${samples}-${records}.vcf.gz`);
  if (existsSync(path)) return path;
  const names = Array.from({ length: samples }, (_, sample) => `S${sample}`);
  async function* text(): AsyncGenerator<string> {
    let seen = 0;
    for await (const line of lines(textFile(workload.calls))) {
      if (line.startsWith('##')) yield `${line}\n`;
      else if (line.startsWith('#')) yield `${[...FIXED_COLUMNS, 'FORMAT', ...names].join('\t')}\n`;
      else if (seen === records * EVERY_NTH) return;
      else if (seen++ % EVERY_NTH === 0) {
        const calls = names.map((_, sample) => CALLS[(sample * sample + seen) % CALLS.length]);
        yield `${[...line.split('\t', FIXED_COLUMNS.length), 'GT:AD:DP:GQ', ...calls].join('\t')}\n`;
      }
    }
  }
  await pipeline(text, createGzip({ level: 1 }), createWriteStream(`${path}.partial`));
  renameSync(`${path}.partial`, path);
  return path;
}

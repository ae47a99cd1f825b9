import { execFileSync } from 'node:child_process';
import {
  closeSync,
  existsSync,
  mkdtempSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { Random } from '../../common/random.js';
import {
  benchDirectory,
  cpuSecondsOf,
  measure,
  type Measurement,
  truthData,
  VARLOOM_COMMAND,
} from '../support/measure.js';

const CHROMOSOMES = ['chr1', 'chr2', 'chr3', 'chr4'];
const SPACING = 3;

/** Real records of gnomAD 4's exomes with every field, repeated along a made-up genome. It gives the manifest. */
function workload(recordsEach: number): { manifest: string; files: string[] } {
  const directory = benchDirectory('import', String(recordsEach));
  const manifest = join(directory, 'manifest.json');
  const files = CHROMOSOMES.map((chrom) => join(directory, `gnomad.exomes.v4.0.sites.${chrom}.vcf.gz`));
  if (existsSync(manifest)) return { manifest, files };

  const excerpt = truthData('reference/upstream-excerpts/gnomad.exomes.v4.0.sites.chr1.vcf.gz');
  const lines = gunzipSync(readFileSync(excerpt)).toString().trimEnd().split('\n');
  const header = lines.filter((line) => line.startsWith('#'));
  const tails = lines.slice(header.length).map((line) => line.split('\t').slice(5).join('\t'));
  const random = new Random(1);
  const bases = Array.from({ length: SPACING * recordsEach }, () => random.pick('ACG')).join('');
  const fasta = join(directory, 'genome.fa');
  writeFileSync(fasta, CHROMOSOMES.map((chrom) => `>${chrom}\n${bases}\n`).join(''));
  for (const [at, chrom] of CHROMOSOMES.entries()) {
    const plain = join(directory, 'sites.vcf');
    const file = openSync(plain, 'w');
    writeFileSync(file, `${header.join('\n')}\n`);
    for (let record = 0; record < recordsEach; record++) {
      const site = [chrom, SPACING * record + 1, `rs${random.between(1, 2e9)}`, bases[SPACING * record], 'T'];
      writeFileSync(file, `${site.join('\t')}\t${tails[record % tails.length]}\n`);
    }
    closeSync(file);
    execFileSync('bgzip', [plain]);
    renameSync(`${plain}.gz`, files[at]);
  }
  writeFileSync(manifest, JSON.stringify({ assembly: 'GRCh38', sources: { fasta, gnomad: files } }));
  return { manifest, files };
}

async function timed(
  command: string[],
  env?: NodeJS.ProcessEnv,
): Promise<Measurement & { cpuSeconds: number }> {
  const before = cpuSecondsOf(process.pid).children;
  return { ...(await measure(command, env)), cpuSeconds: cpuSecondsOf(process.pid).children - before };
}

/** `varloom data install` of gnomAD, checksums included, beside `bgzip -d` of the same files. */
export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: { records: { type: 'string', default: '100000,1000000' } } });
  const rows = [];
  for (const records of values.records.split(',').map(Number)) {
    const { manifest, files } = workload(Math.ceil(records / CHROMOSOMES.length));
    const megabytes = files.reduce((sum, file) => sum + statSync(file).size, 0) / 1e6;
    const peer = await timed(['sh', '-c', 'for file; do bgzip -d -c "$file"; done', 'sh', ...files]);
    const home = mkdtempSync(join(benchDirectory('import'), 'home-'));
    const ours = await timed([...VARLOOM_COMMAND, 'data', 'install', '--from', manifest], {
      VARLOOM_HOME: home,
    });
    rmSync(home, { recursive: true });
    rows.push({
      records,
      'compressed MB': Math.round(megabytes),
      'bgzip -d, CPU s': peer.cpuSeconds.toFixed(1),
      'import, CPU s': ours.cpuSeconds.toFixed(1),
      ratio: (ours.cpuSeconds / peer.cpuSeconds).toFixed(2),
      'import, wall s': ours.seconds.toFixed(1),
      'MB a CPU second': Math.round(megabytes / ours.cpuSeconds),
      'peak MB': Math.round(ours.peakMegabytes),
    });
  }
  console.table(rows);
}

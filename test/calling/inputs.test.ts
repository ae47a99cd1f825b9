import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { alignLocally, callLocally } from '../../bench/calling/call-locally.js';
import { randomBases } from '../../bench/calling/simulate.js';
import { sampleNamed } from '../../bench/calling/truth-sets.js';
import { Random } from '../../common/random.js';
import { sequencerWarnings } from '../../genomics/calling/reads/sequencer.js';
import { toyBundle } from '../support/bundles.js';
import { temporaryDirectory } from '../support/temporary.js';
import { serve } from '../transfer/servers.js';
import { GERMLINE, localJob, readCallFile, simulatedFiles, withSubstitutions } from './support.js';

const random = new Random(21);
const [first, second, decoy] = [6000, 4000, 2000].map((length) => randomBases(random, length));
const directory = temporaryDirectory();
const at = (name) => join(directory, name);
const shell = (script) =>
  execFileSync('bash', ['-euo', 'pipefail', '-c', script], {
    cwd: directory,
    encoding: 'utf8',
    stdio: 'pipe',
  });
const sample = sampleNamed('child');
let job, mates, expected;

async function callsOf(...lanes) {
  const { vcf } = await callLocally(job, [await alignLocally(job, sample, ...lanes)]);
  return readCallFile(vcf).map(({ chrom, pos, samples }) => `${chrom}:${pos} ${samples.child.GT}`);
}

/** Aligns the reads as another laboratory would, against its own FASTA. */
function alignElsewhere(name, fasta, readGroup = '') {
  writeFileSync(at(`${name}.fa`), fasta);
  shell(
    `bwa index ${name}.fa; bwa mem ${readGroup} ${name}.fa ${mates.join(' ')} | samtools sort -o ${name}.bam`,
  );
  shell(`samtools view -C -T ${name}.fa -o ${name}.cram ${name}.bam`);
}

beforeAll(async () => {
  job = localJob(await toyBundle({ fasta: `>chr1\n${first}\n>chr2\n${second}\n` }));
  const changed = withSubstitutions(second, 2000);
  mates = await simulatedFiles([first, withSubstitutions(first, 3000), changed, changed, decoy], 12);
  expected = ['chr1:3000 0/1', 'chr2:2000 1/1'];
  alignElsewhere('same', `>chr1\n${first}\n>chr2\n${second}\n`);
  alignElsewhere('renamed', `>2\n${second}\n>decoy\n${decoy}\n>1\n${first}\n`, "-R '@RG\\tID:1\\tSM:theirs'");
  shell(
    `samtools import -1 ${mates[0]} -2 ${mates[1]} -o unaligned.bam; samtools sort -n -o by-name.bam same.bam`,
  );
  shell('samtools view -C -o unaligned.cram unaligned.bam');
});

test.each([
  'same.bam',
  'same.cram',
  'renamed.bam',
  'renamed.cram',
  'by-name.bam',
  'unaligned.bam',
  'unaligned.cram',
])('%s gives the calls of its FASTQ', async (name) => expect(await callsOf([at(name)])).toEqual(expected));

test('lanes get a read group each, and their duplicates are marked together', async () => {
  const half = mates.map((path, mate) => {
    const lines = gunzipSync(readFileSync(path)).toString().split('\n').slice(0, 400);
    writeFileSync(at(`lane_${mate}`), `${lines.join('\n').replaceAll('@read', '@copy')}\n`);
    return at(`lane_${mate}`);
  });
  const { bam, alignment } = await alignLocally(job, sample, mates, half);
  expect(shell(`samtools view -H ${bam}`).match(/^@RG\tID:\S+\tSM:\w+/gm)).toEqual([
    '@RG\tID:child+1\tSM:child',
    '@RG\tID:child+2\tSM:child',
  ]);
  expect(alignment.duplicates).toBeGreaterThanOrEqual(200);
  expect(await callsOf(mates, half)).toEqual(expected);
});

test('an aligned BAM is not aligned again, and unmarked duplicates are pointed out', async () => {
  const { bam, reads } = await alignLocally(job, sample, [at('same.bam')]);
  const places = (path) => shell(`samtools view ${path} | cut -f 1-9`);
  expect(places(bam)).toBe(places('same.bam'));
  expect(reads.warnings.map(({ code }) => code)).toEqual(['duplicates_not_marked']);
});

test('long reads are taken from an unaligned BAM', async () => {
  const changed = withSubstitutions(first, 3000);
  const reads = Array.from({ length: 12 }, (_, read) => changed.slice(10 * read));
  writeFileSync(
    at('long.fq'),
    reads
      .map((bases, read) => `@m1_240101_120000/${read}/ccs\n${bases}\n+\n${'~'.repeat(bases.length)}\n`)
      .join(''),
  );
  shell('samtools import -0 long.fq -o long.bam');
  const longJob = { ...job, assay: { ...GERMLINE, sequencer: 'pacbio', layout: 'single' } };
  const { vcf } = await callLocally(longJob, [await alignLocally(longJob, sample, [at('long.bam')])]);
  expect(readCallFile(vcf)).toMatchObject([{ pos: 3000, samples: { child: { GT: '1/1' } } }]);
});

test("a CRAM's reference is never fetched, wherever its header or the environment points", async () => {
  let requests = 0;
  const { origin } = await serve((_request, response) => response.end(String(requests++)));
  alignElsewhere('far', `>1\n${first}\n>2\n${second}\n>decoy\n${decoy}\n`);
  shell(
    `samtools view -H far.cram | sed 's#UR:[^\\t]*#UR:${origin}/far.fa#' > far.sam; samtools reheader -i far.sam far.cram`,
  );
  rmSync(at('far.fa'));
  process.env.REF_PATH = `${origin}/%s`;
  expect(await callsOf([at('far.cram')]).finally(() => delete process.env.REF_PATH)).toEqual(expected);
  expect(requests).toBe(0);
});

describe('a file is refused, with the cause,', () => {
  const refusal = (...lanes) =>
    alignLocally(
      job,
      sample,
      ...lanes.map((lane) => lane.map((name) => (name.includes('/') ? name : at(name)))),
    ).then(
      () => null,
      (error) => `${error.code}: ${error.message}`,
    );
  const damaged = (name, damage) => {
    writeFileSync(at(`damaged-${name}`), damage(readFileSync(at(name))));
    return refusal([`damaged-${name}`]);
  };

  test.each(['same.bam', 'same.cram', 'unaligned.bam'])('where %s is cut or corrupt', async (name) => {
    const middle = (bytes) => bytes.length >> 1;
    expect(await damaged(name, (bytes) => bytes.subarray(0, middle(bytes)))).toMatch(
      /^invalid_reads: .* cut short/,
    );
    expect(await damaged(name, (bytes) => bytes.fill(7, middle(bytes), middle(bytes) + 50))).toMatch(
      /^invalid_reads: .* corrupt/,
    );
  });

  test('where a BAM is cut between two blocks', async () => {
    expect(await damaged('same.bam', (bytes) => bytes.subarray(0, -28))).toMatch(
      /^invalid_reads: .* cut short/,
    );
  });

  test.each([
    ['@SQ\tSN:chr20\tLN:63025520', /^assembly_mismatch: .* aligned to GRCh37, not GRCh38/],
    ['@SQ\tSN:chr1\tLN:6001', /^assembly_mismatch: .* its chr1 has 6001 bases/],
    ['@SQ\tSN:chr7\tLN:159345973', /^reference_not_installed/],
    ['@RG\tID:a\tSM:one\n@RG\tID:b\tSM:two', /^invalid_reads: .* 2 samples/],
    ['@HD\tVN:1.6', /^invalid_reads: .* no reads/],
    ['r\t4\t*\t0\t0\t*\t*\t0\t0\tACGT\t*', /^invalid_reads: .* qualities/],
    ['r\t77\t*\t0\t0\t*\t*\t0\t0\tACGT\tFFFF', /^invalid_reads: .* with its mate/],
  ])('for %j', async (text, message) => {
    writeFileSync(at('odd.sam'), `${text}\n`);
    shell('samtools view -b -o odd.bam odd.sam');
    expect(await refusal(['odd.bam'])).toMatch(message);
  });

  test('where a CRAM was compressed against other bases', async () => {
    alignElsewhere('patched', `>chr1\n${withSubstitutions(first, 3000)}\n`);
    expect(await refusal(['patched.cram'])).toMatch(/^assembly_mismatch: .* other bases .* chr1:/);
  });

  test('where it is of another format, or does not go with the rest', async () => {
    expect(await refusal(['same.fa'])).toMatch(/^invalid_reads: same.fa is a FASTA file/);
    expect(await refusal(['same.bam', 'same.bam'])).toMatch(/is a BAM file.*sample_N_alignment/);
    expect(await refusal(mates, ['same.bam'])).toMatch(/Only one of .* is aligned/);
  });
});

test.each([
  ['illumina', 'A00123:8:HXXXXDSXX:1:1101:1000:2000', [], 150, undefined],
  ['element', 'A00123:8:HXXXXDSXX:1:1101:1000:2000', [], 150, undefined],
  ['ont', 'SRR1.1', [], 9000, undefined],
  ['ultima', 'A00123:8:HXXXXDSXX:1:1101:1000:2000', [], 150, /read names of illumina/],
  ['illumina', '012345_1-Z0001-0123456789', [], 280, /read names of ultima/],
  ['pacbio', '0a1b2c3d-1111-4222-8333-0123456789ab', [], 9000, /read names of ont/],
  ['ont', 'm84001_240101_120000_s1/123/ccs', [], 9000, /read names of pacbio/],
  ['pacbio', 'read1', ['ont'], 9000, /read groups of ont/],
  ['pacbio', 'read1', [], 150, /short reads, of 150 bases/],
])('%s is checked against reads named %s', (declared, firstReadName, platforms, meanLength, message) => {
  const [warning] = sequencerWarnings(declared, 'x.fq', { firstReadName, platforms, meanLength });
  expect(warning?.message).toEqual(message && expect.stringMatching(message));
});

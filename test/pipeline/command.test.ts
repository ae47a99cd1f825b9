import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { writeDemoVcf } from '../../genomics/reference/demo/index.js';
import { demoHome } from '../support/bundles.js';
import { varloom } from '../support/cli.js';
import { temporaryDirectory } from '../support/temporary.js';
import { fileOf, linesOf, readVcf } from './support.js';

let env;
let demo;

beforeAll(async () => {
  env = { VARLOOM_HOME: await demoHome() };
  const path = join(temporaryDirectory(), 'demo.vcf');
  await writeDemoVcf(path);
  demo = readFileSync(path, 'utf8');
});

test('standard input to standard output gives the same as a file to an indexed file', async () => {
  const piped = await varloom(['annotate', '-', '--sv'], { env, input: demo });
  expect(piped.stderr).toMatch(/^(\d+) records: \1 annotated, 0 passed through, 0 rejected$/m);
  expect(piped.stdout).toMatch(/Synthetic=true[^]*stop_gained/);
  expect(piped.stdout).toContain('SV_RANK=');

  const directory = temporaryDirectory();
  const output = join(directory, 'out.vcf.gz');
  await varloom(['annotate', fileOf(demo), '--sv', '-o', output], { env });
  expect(readdirSync(directory)).toEqual(['out.vcf.gz', 'out.vcf.gz.tbi']);
  expect(readVcf(output).text).toBe(piped.stdout);
  expect(linesOf('tabix', '-l', output)).toEqual(['demo1', 'demo2', 'demo3']);
});

test.runIf(existsSync('/dev/shm'))('a file in shared memory is replaced like any other', async () => {
  const directory = mkdtempSync('/dev/shm/varloom-');
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const output = join(directory, 'out.vcf.gz');
  writeFileSync(output, 'old');
  await varloom(['annotate', fileOf(demo), '-o', output], { env });
  expect(linesOf('tabix', '-l', output)).toEqual(['demo1', 'demo2', 'demo3']);
});

test('any number of threads gives the same file, also when disorder shows only at the end', async () => {
  const lines = demo.split('\n').slice(0, -1);
  const records = lines.filter((line) => !line.startsWith('#'));
  const enoughForThreads = 'x'.repeat(Math.ceil(2 ** 23 / records.length));
  const padded = [...records.slice(1), records[0]].map((line) =>
    line.split('\t').with(2, enoughForThreads).join('\t'),
  );
  const input = fileOf([...lines.slice(0, -records.length), ...padded, ''].join('\n'));
  const run = (threads, VARLOOM_SHARD_BYTES) =>
    varloom(['annotate', input, '--threads', threads], { env: { ...env, VARLOOM_SHARD_BYTES } });
  const single = await run('1', '0');
  expect(single.stderr).toContain('[unsorted_input]');
  expect(await run('3', '500000')).toEqual(single);
});

test('a broken file leaves the old output as it was, and nothing else', async () => {
  const directory = temporaryDirectory();
  const output = join(directory, 'out.vcf');
  writeFileSync(output, 'old');
  const { code, stderr } = await varloom(['annotate', fileOf(`${demo}demo3\t1\n`), '-o', output], { env });
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/^varloom: Line \d+ has 2 columns.*\[invalid_file\]\n$/),
  ]);
  expect(readdirSync(directory)).toEqual(['out.vcf']);
  expect(readFileSync(output, 'utf8')).toBe('old');
});

test('a missing file or bundle is a message and no stack trace', async () => {
  expect((await varloom(['annotate', 'absent.vcf'], { env })).stderr).toMatch(
    /^varloom: Cannot read absent.vcf.*\n$/,
  );
  const { stderr } = await varloom(['annotate', '-', '--assembly', 'GRCh37'], { env });
  expect(stderr).toMatch(/^varloom: .*data install --assembly GRCh37.*\n$/);
});

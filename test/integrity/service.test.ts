import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { Random } from '../../common/random.js';
import { writeDemoVcf } from '../../genomics/reference/demo/index.js';
import { currentBundleDirectory } from '../../genomics/reference/library.js';
import { demoHome } from '../support/bundles.js';
import { Api, startProcess, startService } from '../support/service.js';
import { temporaryDirectory } from '../support/temporary.js';
import { flipBit } from './flips.js';

const STORED_AS = {
  original: 'inputs/file',
  vcf: 'results/variants.vcf.gz',
  index: 'results/variants.vcf.gz.tbi',
  parquet: 'results/variants.parquet',
};
const random = new Random(7);
const goodBackup = temporaryDirectory();
let service, job;

const keyOf = (kind) => `jobs/${job.job_id}/${STORED_AS[kind]}`;
const pathOf = (kind) => join(service.home, 'blobs', keyOf(kind));
const nameOf = (kind) => job.files.find((file) => file.kind === kind).name;
const damaged = (kind) => ({
  status: 500,
  body: { code: 'data_damaged', detail: expect.stringContaining(keyOf(kind)) },
});

beforeAll(async () => {
  service = await startService({ bundlesFrom: await demoHome() });
  const path = join(temporaryDirectory(), 'demo.vcf');
  await writeDemoVcf(path);
  job = await service.api.runJob({ file: { path }, snv_annotation: true, sv_annotation: true });
  expect(await service.command(['backup', goodBackup])).toMatchObject({ code: 0 });
});

test.each(Object.keys(STORED_AS))(
  'a flipped bit in the %s fails its download, even after a good one',
  async (kind) => {
    const path = `/jobs/${job.job_id}/files/${nameOf(kind)}`;
    for (const headers of [{}, { range: 'bytes=0-9' }, {}]) {
      expect((await service.api.get(path, headers)).status).toBeLessThan(300);
      const undo = flipBit(pathOf(kind), random);
      expect(await service.api.get(path, headers).finally(undo)).toMatchObject(damaged(kind));
    }
  },
);

test('a flipped bit in the table gives the same rows or data_damaged', async () => {
  const list = () => service.api.get(`/jobs/${job.job_id}/variants`);
  const { body } = await list();
  for (let flip = 0; flip < 5; flip++) {
    const undo = flipBit(pathOf('parquet'), random);
    const answer = await list().finally(undo);
    expect(answer).toMatchObject(answer.status === 200 ? { body } : damaged('parquet'));
  }
});

test('verify names damaged results, and rebuilds them from the original', async () => {
  const list = async () => (await service.api.get(`/jobs/${job.job_id}/variants`)).body;
  const [rows, vcf] = [await list(), readFileSync(pathOf('vcf'))];
  const kinds = ['vcf', 'index', 'parquet'];
  for (const kind of kinds) flipBit(pathOf(kind), random);
  const { code, stdout } = await service.command(['verify']);
  expect([code, stdout.match(/^\S+/gm)]).toEqual([1, kinds.map(keyOf)]);
  expect(await service.command(['verify', '--repair'])).toMatchObject({ code: 0, stdout: '' });
  expect([await list(), readFileSync(pathOf('vcf'))]).toEqual([rows, vcf]);
});

test('a damaged original is not reanalysed', async () => {
  const undo = flipBit(pathOf('original'), random);
  const { body } = await service.api.post(`/jobs/${job.job_id}/reanalyze`, {});
  const ended = await service.api.waitFor(body.job_id).finally(undo);
  expect(ended).toMatchObject({ status: 'failed', error: { code: 'data_damaged' } });
  await service.api.delete(`/jobs/${body.job_id}`);
});

test('backup names what is damaged, restore keeps the job, and verify repairs from an earlier backup', async () => {
  const index = readFileSync(pathOf('index'));
  const original = readFileSync(pathOf('original'));
  rmSync(pathOf('index'));
  flipBit(pathOf('original'), random);
  flipBit(join(currentBundleDirectory(service.home, 'GRCh38'), 'fasta/bases.bin'), random);
  const faults = [/inputs\/file .* differs/, /fasta\/bases.bin differs/];

  const [backup, home] = [temporaryDirectory(), temporaryDirectory()];
  const backedUp = await service.command(['backup', backup]);
  expect(backedUp.code).toBe(1);
  for (const fault of [...faults, /\.tbi .* is missing/]) expect(backedUp.stderr).toMatch(fault);
  await service.stop();

  const command = (...args) => service.command(args, { env: { VARLOOM_HOME: home } });
  const restored = await command('restore', backup);
  for (const fault of [...faults, /\.tbi .* rebuilt/]) expect(restored.stderr).toMatch(fault);
  const serving = await startProcess(['serve', '--no-welcome', '--port', '0'], { VARLOOM_HOME: home });
  const api = new Api(serving.announced('API'), service.api.key);
  expect(await api.download(job.job_id, nameOf('index'))).toEqual(index);

  const verified = await command('verify');
  expect(verified.code).toBe(1);
  for (const fault of faults) expect(verified.stdout).toMatch(fault);
  expect(await command('verify', '--repair', '--from', goodBackup)).toMatchObject({ code: 0, stdout: '' });
  expect(await command('verify')).toMatchObject({ code: 0, stdout: '' });
  expect(await api.download(job.job_id, nameOf('original'))).toEqual(original);

  const unwritable = join(backup, 'backup.json/results');
  const download = await command(
    'download',
    job.job_id,
    '-o',
    unwritable,
    '--url',
    api.url,
    '--key',
    api.key,
  );
  expect(download).toMatchObject({ code: 1, stderr: expect.stringContaining('nothing can be written') });

  const removed = await command('data', 'remove', job.reference.id, '--force');
  expect(removed).toMatchObject({ code: 0, stderr: expect.stringContaining(job.job_id) });
});

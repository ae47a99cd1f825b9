import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, expect, test } from 'vitest';
import { startService } from '../support/service.js';
import { vcfText } from './support.js';

const SAMPLES = Array.from({ length: 500 }, (_, index) => `S${index}`);
const RECORDS = 300;

let service;
let api;
let cohort;

async function upload() {
  const records = Array.from({ length: RECORDS }, (_, row) => {
    const calls = SAMPLES.map((_, sample) => `${(row + sample) % 3 ? '0/0' : '0/1'}:${sample}`);
    return `1 ${row + 1} . A T . . . GT:DP ${calls.join(' ')}`;
  });
  const { job_id } = await api.runJob({ file: { name: 'cohort.vcf', content: vcfText(records, SAMPLES) } });
  return `/jobs/${job_id}`;
}

beforeAll(async () => {
  service = await startService();
  ({ api } = service);
  cohort = await upload();
}, 300_000);

test('a page of a large cohort is shorter, says so, and leads on to every row', async () => {
  const first = (await api.get(`${cohort}/variants?limit=1000`)).body;
  expect(first.variants).toHaveLength(40);
  expect(first.warnings).toEqual([
    { code: 'page_shortened', message: expect.stringMatching(/sample.*genotypes=none/) },
  ]);
  const next = (await api.get(`${cohort}/variants?cursor=${first.next_cursor}`)).body;
  expect(next.variants[0].pos).toBe(41);

  const bare = (await api.get(`${cohort}/variants?limit=1000&genotypes=none`)).body;
  expect([bare.variants.length, bare.warnings]).toEqual([RECORDS, []]);
  const { variants } = (await api.get(`${cohort}/variants?limit=1000&sample=S301`)).body;
  expect(variants).toHaveLength(RECORDS / 3);
  expect(variants[0].genotypes).toEqual({ S301: first.variants[2].genotypes.S301 });
  expect(variants[0].genotypes.S301).toMatchObject({ dp: 301, zygosity: 'heterozygous' });
});

test('an export has the columns that were chosen, in their order', async () => {
  const response = await api.fetch(
    `${cohort}/variants/export?format=csv&sample=S7&columns=dp,pos,S7.gt,gnomad_ac`,
  );
  expect(parse(await response.text()).slice(0, 2)).toEqual([
    ['S7.dp', 'pos', 'S7.gt', 'gnomad_ac'],
    ['7', '3', '0/1', ''],
  ]);
  for (const query of ['format=tsv&columns=pos,nothing', 'format=vcf&columns=pos'])
    expect((await api.get(`${cohort}/variants/export?${query}`)).body.errors[0].field).toBe('columns');
});

test('a job that is deleted while it is read gives whole answers or 404', async () => {
  const job = await upload();
  const download = await api.fetch(`${job}/variants/export?format=tsv`);
  const readUntilGone = async (path) => {
    for (;;) {
      const { status } = await api.get(`${job}/${path}`);
      if (status !== 200) return status;
    }
  };
  const readers = ['variants?limit=1', 'variants/facets', 'variants/summary', 'variants/7'].map(
    readUntilGone,
  );
  await api.get(`${job}/variants?limit=1`);
  expect((await api.delete(job)).status).toBe(204);
  expect(await Promise.all(readers)).toEqual([404, 404, 404, 404]);
  expect((await download.text()).trimEnd().split('\n')).toHaveLength(RECORDS + 1);
});

test.each([
  ['variants.parquet', ['variants', 'variants/facets', 'variants/0', 'variants/export?format=tsv']],
  ['variants.vcf.gz', ['variants/0', 'variants/export?format=vcf']],
  ['variants.vcf.gz.tbi', ['variants/0']],
])('a flipped bit in %s is never an answer', async (name, paths) => {
  const file = join(service.home, 'blobs', cohort, 'results', name);
  const whole = readFileSync(file);
  writeFileSync(file, whole.with(100, whole[100] ^ 1));
  for (const path of paths) expect((await api.get(`${cohort}/${path}`)).body.code, path).toBe('data_damaged');
  writeFileSync(file, whole);
  expect((await api.get(`${cohort}/${paths[0]}`)).status).toBe(200);
});

// Stores one of everything on the demo genome, and saves the backup, the API's answers and the OpenAPI document that
// test/release/ holds later versions to. Run it in a built checkout of the release: node scripts/record-release.js LABEL
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { withService } from '../dist/bench/support/service.js';
import { VarloomClient } from '../dist/client/index.js';
import { PACKAGE_ROOT } from '../dist/common/paths.js';
import { installDemoBundle, writeDemoVcf } from '../dist/genomics/reference/demo/index.js';

const [label] = process.argv.slice(2);
if (!label) throw new Error('Give the version of the release as a label.');
const folder = join(PACKAGE_ROOT, 'test/release/fixtures', label);
const home = mkdtempSync(join(tmpdir(), 'varloom-release-'));
const env = { VARLOOM_HOME: home, VARLOOM_OFFLINE: 'true' };
const [vcf, broken, backup] = ['family.vcf', 'broken.vcf', 'backup'].map((name) => join(home, name));
await Promise.all([installDemoBundle(home), writeDemoVcf(vcf)]);
writeFileSync(broken, `${readFileSync(vcf)}demo1\n`);

const varloom = (...args) =>
  execFileSync(process.execPath, [join(PACKAGE_ROOT, 'bin/varloom.js'), ...args], {
    env: { ...process.env, ...env },
    encoding: 'utf8',
  }).trim();

/** Gives the paths that read back what was stored. */
async function storeEverything(first, second) {
  const { jobs, variants, classifications, connection } = first;
  const ended = async (accepted) => (await jobs.wait((await accepted).job_id)).job_id;
  const annotated = { snv_annotation: true, sv_annotation: true, enable_pathogenicity_scoring: true };
  const job_id = await ended(first.upload(vcf, { ...annotated, sample_name: 'family', notes: 'A note.' }));
  const job = `/jobs/${job_id}`;
  const members = [
    { sample: 'proband', mother: 'mother', father: 'father', sex: 'female', affected: true },
    { sample: 'mother', sex: 'female', affected: false },
    { sample: 'father', sex: 'male', affected: false },
  ];
  await connection.json('PUT', `${job}/pedigree`, { members });
  await connection.json('PATCH', `${job}/case`, { indication_genes: ['DEMO1'], secondary_findings: true });
  await connection.json('PUT', '/api/panels/demo', { genes: ['DEMO1', 'DEMO2'], description: 'Two genes.' });
  await connection.json('PUT', '/api/filters/rare', { filter: { max_af: '0.001' } });

  const rows = (await variants.list(job_id, { limit: 1000 })).variants;
  const carried = rows.filter(
    ({ sv, impact, genotypes }) => !sv && impact === 'HIGH' && genotypes.proband.gt.includes('1'),
  );
  const alleles = carried.map(({ chrom, pos, ref, alt }) => ({ chrom, pos, ref, alt }));
  const classify = async (variant_data, more) =>
    (await classifications.classify({ variant_data, classification_type: 'acmg', ...more }))
      .classification_id;
  const ids = [
    await classify(alleles[0], { job_id }),
    await classify(alleles[1], { job_id }),
    await classify(alleles[2], { job_id }),
    await classify(alleles[0], { classification_type: 'amp' }),
  ];
  await classifications.review(ids[0], { decision: 'approve', comment: 'Confirmed by Sanger sequencing.' });
  await second.classifications.review(ids[0], { decision: 'approve' });
  const changes = [{ code: 'PM3', state: 'met', reason: 'In trans with a missense variant.' }];
  await classifications.review(ids[1], { decision: 'override', changes });
  await classifications.review(ids[3], { decision: 'approve' });
  const { batch_id } = await classifications.classifyBatch({
    variants: alleles,
    classification_type: 'acmg',
  });

  const [common, rare] = rows.filter(({ sv }) => sv);
  await variants.reviewSv(job_id, common.row_id, { class: common.sv.rank });
  await variants.reviewSv(job_id, common.row_id, { class: null, reason: 'Signed by mistake.' });
  await variants.reviewSv(job_id, rare.row_id, { class: rare.sv.rank });
  await second.variants.reviewSv(job_id, rare.row_id, { class: 2, reason: 'The healthy mother has it.' });

  const reanalysis = await ended(connection.json('POST', `${job}/reanalyze`));
  const stored = await ended(first.upload(vcf, { split_by_sample: true }));
  const failed = await ended(first.upload(broken));
  return [
    ...[job_id, reanalysis, stored, failed].map((id) => `/jobs/${id}`),
    ...['case', 'variants?limit=1000', 'variants?panel=demo', 'sv-verdicts', 'report'].map(
      (part) => `${job}/${part}`,
    ),
    ...[common, rare].map(({ row_id }) => `${job}/variants/${row_id}/sv-reviews`),
    `/jobs/${reanalysis}/changes`,
    ...ids.map((id) => `/api/classifications/${id}`),
    `/api/classification-batches/${batch_id}`,
    '/api/panels/demo',
    '/api/filters/rare',
  ];
}

const save = (name, value) => writeFileSync(join(folder, name), gzipSync(JSON.stringify(value)));

await withService(env, ['serve', '--no-welcome'], async (_, { url }) => {
  const reviewers = ['reviewer-1', 'reviewer-2'].map((holder) => {
    const apiKey = varloom(
      'keys',
      'create',
      '--account',
      'lab',
      '--tier',
      'pro',
      '--reviewer',
      '--holder',
      holder,
    );
    return new VarloomClient({ url, apiKey });
  });
  const read = (path) => reviewers[0].connection.json('GET', path);
  const answers = {};
  for (const path of await storeEverything(...reviewers)) answers[path] = await read(path);
  mkdirSync(folder, { recursive: true });
  save('answers.json.gz', answers);
  save('openapi.json.gz', await read('/openapi.json'));
  varloom('backup', backup);
  execFileSync('tar', ['-czf', join(folder, 'backup.tar.gz'), '-C', backup, '.']);
});
rmSync(home, { recursive: true });

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { demoGenome } from '../../genomics/reference/demo/genome.js';
import { writeDemoReads, writeDemoVcf } from '../../genomics/reference/demo/index.js';
import { demoSources } from '../../genomics/reference/demo/sources.js';
import { installBundle } from '../../genomics/reference/install.js';
import { answer, civicFiles, modelServer, proposal } from '../classification-service/support.js';
import { demoHome } from '../support/bundles.js';
import { startService } from '../support/service.js';
import { temporaryDirectory } from '../support/temporary.js';
import {
  addTerm,
  downloaded,
  drop,
  expectUsable,
  faults,
  filterBy,
  follow,
  MARKUP,
  named,
  openBrowser,
  page,
  press,
  region,
  rows,
  sees,
  seesRefusal,
} from './browser.js';

const ENRICHED = 'The variant was found in 12 of 300 affected people and in none of 5,000 controls';

const directory = temporaryDirectory();
let service, api, model, caseId, reads;

beforeAll(async () => {
  model = await modelServer();
  service = await startService({ bundlesFrom: await demoHome(), env: model.env });
  api = await service.client({ holder: 'Demo reviewer', reviewer: true });
  await openBrowser(api);
});

const openCase = (tab) => page.goto(`${service.url}/#/jobs/${caseId}/${tab}`);
const hasStatus = (status) => sees(status, page.locator('.job-header'));

const CIVIC = civicFiles('DEMO2', 'E130K').map((text, index) => [`civic-${index}.tsv`, text]);

/** The demo genome again, with a somatic finding, and every uncertain ClinVar record now benign. */
async function installNewerBundle() {
  const layers = Object.entries({ ...demoSources(demoGenome()), civic: Object.fromEntries(CIVIC) }).map(
    ([layer, files]) => [
      layer,
      Object.entries(files).map(([name, text]) => {
        writeFileSync(
          join(directory, name),
          text.replaceAll('CLNSIG=Uncertain_significance', 'CLNSIG=Benign'),
        );
        return { location: join(directory, name) };
      }),
    ],
  );
  await installBundle(service.home, {
    assembly: 'GRCh38',
    profile: null,
    synthetic: true,
    layers: Object.fromEntries(layers),
  });
}

it('signs in with a key, and refuses a wrong one', async () => {
  await page.goto(service.url);
  await page.getByLabel('API key').fill('wrong');
  await press('Sign in');
  await seesRefusal(401, 'unknown or revoked');
  await expectUsable();
  await page.getByLabel('API key').fill(api.key);
  await press('Sign in');
  await sees('No cases yet');
  await follow('Jobs');
  await sees('No jobs yet');
});

it('takes a dropped file, and keeps markup in its names as text', async () => {
  const path = join(directory, 'family.vcf');
  await writeDemoVcf(path);
  writeFileSync(path, readFileSync(path, 'utf8').replace('\tfather\n', `\t${MARKUP}\n`));
  await follow('Upload a variant file or reads');
  await page.getByLabel('Or its URL').fill('no URL');
  await press('Start the job');
  await seesRefusal(400, /^URL: /);

  await drop([path]);
  await page.getByLabel('Job name').fill(MARKUP);
  await press('Start the job');
  await hasStatus('Completed');
  await hasStatus('Synthetic data');
  await named('heading', MARKUP).waitFor();
  expect(await downloaded(() => press('family.vcf'))).toBe(readFileSync(path, 'utf8'));
  caseId = page.url().split('/').at(-2);
  await expectUsable();
});

it('plots the quality of the calls', async () => {
  await follow('Quality');
  await named('img', 'Calls by read depth').waitFor();
  await named('img', 'Calls by allele fraction').waitFor();
  await sees('stop gained', region('Consequences'));
  await expectUsable();
});

it('records the phenotype and the family, and ranks by them', async () => {
  await follow('Case');
  await addTerm('Phenotype', 'seiz', /^Seizure HP:/);
  await named('combobox', 'Phenotype').fill('HP:0001263');
  await named('option', /^Global developmental delay/).waitFor();
  await page.keyboard.press('Enter');
  await press('Save the case');
  await sees(/^Saved$/);
  await sees('Global developmental delay · HP:0001263');
  await page.getByLabel('proband: father').selectOption(MARKUP);
  await page.getByLabel('proband: mother').selectOption('mother');
  await page.getByLabel('proband: affected').selectOption('yes');
  await press('Save the pedigree');
  await sees('Pedigree in use');
  await expectUsable();
  await follow('Candidates');
  expect(await rows().first().innerText()).toMatch(/DEMO1 .*Pathogenic.*Gene 1 by phenotype/s);
});

it('filters and sorts by the URL, with panels, saved filters and export', async () => {
  await follow('Panels and filters');
  await press('New panel');
  await page.getByLabel(/^Name/).fill('hearing');
  await page.getByRole('textbox', { name: /^Genes/ }).fill('DEMO2 NOSUCHGENE');
  await press('Save');
  await sees('2 genes');
  await expectUsable();

  await openCase('variants');
  await named('combobox', 'Panel').selectOption('hearing');
  await sees('NOSUCHGENE', named('list', 'Warnings'));
  await named('checkbox', /^High/).check();
  await named('checkbox', /^Moderate/).check();
  await named('combobox', 'Inheritance').selectOption('compound heterozygous');
  await press('Consequence');
  await page.reload();
  await sees(/^2 variants$/);
  expect(await rows().allInnerTexts()).toEqual([
    expect.stringContaining('frameshift'),
    expect.stringContaining('missense'),
  ]);
  expect((await downloaded(() => press('TSV'))).trimEnd().split('\n')).toHaveLength(3);

  await press('Save');
  await page.getByLabel(/^Name/).fill('pairs');
  await press('Save', page.getByRole('dialog'));
  await follow('Clear');
  await filterBy('Frequency ≤', 'rare');
  await sees('Frequency ≤: ', page.getByRole('alert'));
  expect(await rows().count()).toBe(0);
  await follow('Clear');
  await named('combobox', 'Saved filters').selectOption('pairs');
  await sees(/^2 variants$/);
  expect(faults.splice(0).filter((fault) => !fault.includes('status of 400'))).toEqual([]);
});

it('opens variants by keyboard, and tells absent from unknown', async () => {
  const panel = named('complementary', 'Variant');
  await openCase('variants?gene=DEMO2&impact=HIGH,MODERATE');
  await sees('Genes: DEMO2');
  await page.locator('[aria-busy=true]').waitFor({ state: 'detached' });
  await rows().first().press('Enter');
  await sees('European, not Finnish', panel);
  await sees('DEMO2T.1', region('Transcripts'));
  await expectUsable();
  const first = await panel.locator('.title').innerText();
  await page.keyboard.press('ArrowDown');
  await panel.locator('.title', { hasNotText: first }).waitFor();
  await page.keyboard.press('Escape');
  await panel.waitFor({ state: 'detached' });

  await openCase('variants?sv_type=DEL&min_sv_rank=4');
  await rows().filter({ hasText: 'DEMO6' }).click();
  await sees(/Rank [45]/, region('Structural variant'));

  const plain = await api.runJob({ file: { path: join(directory, 'family.vcf') } });
  await page.goto(`${service.url}/#/jobs/${plain.job_id}/variants`);
  await sees('not looked up');
  expect(await named('table', 'Variants').innerText()).not.toContain('absent');
  await press('Next');
  await sees('Page 2');
  await press('Delete');
  await press('Delete', page.getByRole('dialog'));
  await named('heading', 'Jobs').waitFor();
  expect((await api.get(`/jobs/${plain.job_id}`)).status).toBe(404);
});

it("classifies a row, marks the model's part, and signs a changed strength", async () => {
  await openCase('variants?gene=DEMO4&clinvar=uncertain');
  await rows().filter({ hasText: 'DEMO4' }).first().click();
  await named('link', 'Classify', named('complementary', 'Variant')).click();
  model.script(answer({ proposals: [proposal('PS4', ENRICHED)] }));
  await page.getByLabel('Case notes').fill(`${ENRICHED}.`);
  await press('Classify');
  await sees('+4 from the model');
  await sees(ENRICHED, page.locator('[data-source=model]'));

  await named('combobox', 'PS3').selectOption('Met: very strong');
  await sees('Preview, not signed');
  await expectUsable();
  expect(await named('button', 'Sign as Pathogenic').isDisabled()).toBe(true);
  await page.getByLabel('Reason for PS3').fill('A validated assay shows no activity.');
  await press('Sign as Pathogenic');
  await sees('Signed: overridden');
  const { body } = await api.get(`/api/classifications/${page.url().split('/').at(-1)}`);
  expect(body).toMatchObject({ classification: 'Pathogenic', review: { reviewer: 'Demo reviewer' } });
  await follow('Case report');
  await region('Findings').waitFor();
});

it('signs a structural variant, with a reason where it overrides the rank', async () => {
  await openCase('variants?sv_type=DEL&min_sv_rank=4');
  await rows().filter({ hasText: 'DEMO6' }).click();
  await named('combobox', 'Class').selectOption('3');
  await press(/^Sign as Uncertain/);
  await page.locator('textarea:invalid').fill(MARKUP);
  await press(/^Sign as Uncertain/);
  await sees(MARKUP, region('Verdict'));
  await follow('Classifications');
  await sees('Signed: overridden', region('Signed structural variants'));
  await follow('Report');
  await sees('3 of 5, which overrides the rank', region('Findings'));
  await sees(MARKUP, region('Findings'));
});

it('prints the report, with secondary findings only after opting in', async () => {
  await sees('A validated assay shows no activity.', region('Findings'));
  await page.emulateMedia({ media: 'print' });
  const printed = await page.locator('body').innerText();
  await page.emulateMedia({ media: null });
  const { body: report } = await api.get(`/jobs/${caseId}/report`);
  for (const part of [
    MARKUP,
    'Synthetic data',
    'Demo reviewer',
    'Coverage is unknown',
    report.methods[0],
    report.disclaimer,
  ])
    expect(printed).toContain(part);
  expect(printed).not.toContain('Sign out');
  expect(await region('Secondary findings').count()).toBe(0);

  await follow('Case');
  await page.getByLabel('opted in').check();
  await press('Save the case');
  await sees(/^Saved$/);
  await follow('Report');
  await region('Secondary findings').waitFor();
  await expectUsable();
});

it('lists what a reanalysis changed, against the verdict', async () => {
  await installNewerBundle();
  await press('Reanalyse');
  await press('Reanalyse', page.getByRole('dialog'));
  await follow('Changes');
  expect(await rows().first().innerText()).toMatch(
    /DEMO4.*Uncertain.*Benign.*Pathogenic.*ClinVar now disagrees/s,
  );
});

it('offers candidates for an ambiguous name, and gives it a somatic tier', async () => {
  model.script(answer());
  await follow('Classify');
  await page.getByLabel('Guideline').selectOption('amp');
  await page.getByLabel(/^Variant/).fill('DEMO2 E130K');
  await press('Classify');
  await seesRefusal(422, 'does not say which bases changed');
  await page.getByRole('radio').first().check();
  await press('Classify');
  await sees(/^Tier II$/, region('Result'));
  await sees('Toyinib', region('Treatment, diagnosis and prognosis'));
  await named('combobox', 'TUMOUR_TYPE').selectOption('Met');
  await named('checkbox', 'Melanoma').check();
  await sees(/^Tier I$/, region('Result'));
});

it("calls a family's reads, under control, and shows them in igv.js", async () => {
  reads = await writeDemoReads(directory, 10);
  await follow('New job');
  await follow('Sequencing reads');
  await drop(reads.flatMap(({ r1, r2 }) => [r2, r1]));
  for (const [index, { sample }] of reads.entries())
    await page.getByLabel(`Relationship of sample ${index + 1}`).selectOption(sample);
  await page.getByLabel('Job name').fill('Trio');
  await expectUsable();
  await press('Start the job');
  await press('Cancel');
  await press('Cancel the job');
  await press('Retry');
  await press('Pause');
  await hasStatus('Paused');
  await press('Resume');
  await follow('Quality');
  await sees('father', region('Reads and coverage'));

  await follow('Variants');
  await filterBy('Genes', 'DEMO2');
  await named('checkbox', /^High/).check();
  await rows().filter({ hasText: 'frameshift' }).click();
  await sees(MARKUP, region('Seen before'));
  const ranges = reads.map(({ sample }) =>
    page.waitForResponse((response) => response.url().endsWith(`${sample}.bam`) && response.status() === 206),
  );
  await press('Show the reads');
  await Promise.all(ranges);
  await sees('Genes', page.locator('.igv-track-label'));
});

it('refuses two tumours before uploading, and prints that a pair is not one person', async () => {
  const [, mother, father] = reads;
  await page.keyboard.press('Escape');
  await follow('New job');
  await follow('Sequencing reads');
  await page.getByLabel('Study').selectOption('somatic_paired');
  await drop([mother.r1, mother.r2, father.r1, father.r2]);
  await page.getByLabel('Job name').fill('Pair');
  for (const number of [1, 2]) await page.getByLabel(`Role of sample ${number}`).selectOption('tumor');
  await press('Start the job');
  await sees('A pair has one tumour and one normal.');
  await page.getByLabel('Role of sample 2').selectOption('normal');
  await press('Start the job');
  await follow('Report');
  await sees(/Checks of the data that failed.*Check for a sample swap/s);
});

it("gives a region of the job's genome, within limits", async () => {
  const path = `/jobs/${caseId}/genome`;
  const { contigs, genes } = demoGenome();
  const { chrom, start, exons } = genes.DEMO1;
  const { body } = await api.get(`${path}?chrom=${chrom}&start=${start}&end=${start + 99_999}`);
  expect(body).toMatchObject({ end: contigs[chrom].length, bases: contigs[chrom].slice(start - 1) });
  expect(body.transcripts.find(({ transcript }) => transcript === 'DEMO1T.1').exons).toEqual(exons);
  expect((await api.get(`${path}?chrom=${chrom}&start=1&end=100001`)).status).toBe(400);
  expect((await api.get(`${path}?chrom=none&start=1&end=9`)).body.code).toBe('unknown_contig');
});

it('forgets the key on signing out, and serves the API docs without one', async () => {
  await press('Sign out');
  await page.reload();
  await follow('API docs');
  await sees('/api/analyze/classify-variant');
});

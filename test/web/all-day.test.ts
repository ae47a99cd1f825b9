import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { writeDemoVcf } from '../../genomics/reference/demo/index.js';
import { demoHome } from '../support/bundles.js';
import { startService } from '../support/service.js';
import { temporaryDirectory } from '../support/temporary.js';
import {
  addTerm,
  dialog,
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
  rows,
  sees,
  seesRefusal,
  settled,
  signIn,
} from './browser.js';

const LONG_NAME = `Family_${'x'.repeat(240)}`;

const directory = temporaryDirectory();
let service, api, job, caseId;

beforeAll(async () => {
  service = await startService({ bundlesFrom: await demoHome() });
  api = await service.client({ holder: 'Demo analyst' });
  const path = join(directory, 'family.vcf');
  await writeDemoVcf(path);
  job = await api.runJob({
    file: { path },
    sample_name: LONG_NAME,
    snv_annotation: true,
    sv_annotation: true,
  });
  await openBrowser(api);
  await signIn(api);
});

const visit = (path) => page.goto(`${service.url}/#${path}`);
const lookAgain = () => page.evaluate(() => globalThis.dispatchEvent(new Event('visibilitychange')));
const readCase = async () => (await api.get(`/cases/${caseId}`)).body;

it('finds a job by its own name or that of a sample', async () => {
  const found = async (q) => (await api.get(`/jobs?q=${encodeURIComponent(q)}`)).body.total;
  expect(await Promise.all(['FAMILY_x', ' Mothe', '%', 'uncle'].map(found))).toEqual([1, 1, 0, 0]);
  await follow('Jobs');
  await page.getByRole('searchbox').fill('uncle');
  await sees('No job matches');
  await page.getByRole('searchbox').fill('mother');
  await named('link', LONG_NAME).waitFor();
  await expectUsable();
  await follow(LONG_NAME);
  await expect.poll(() => page.title()).toBe(`${LONG_NAME} · Overview · Varloom`);
  await expectUsable();
  await page.goBack();
  expect(await page.getByRole('searchbox').inputValue()).toBe('mother');
});

it('returns to the same page of a list, and to the same place in it', async () => {
  const scrollTop = () => page.locator('.scrolling').evaluate((box) => box.scrollTop);
  await visit(`/jobs/${job.job_id}/variants`);
  await press('Next');
  await sees('Page 2');
  await settled();
  await rows().nth(40).click();
  const [top, title] = [await scrollTop(), await page.locator('.variant-panel .title').innerText()];
  expect(top).toBeGreaterThan(500);
  await follow('Quality');
  await page.goBack();
  await sees('Page 2');
  expect([await scrollTop(), await page.locator('.variant-panel .title').innerText()]).toEqual([top, title]);
});

it('remembers the chosen columns, and exports them', async () => {
  await visit(`/jobs/${job.job_id}/variants?gene=DEMO2`);
  await press('Columns');
  await named('checkbox', 'QUAL').uncheck();
  await named('checkbox', 'gnomAD homozygotes').check();
  await expectUsable();
  await page.reload();
  await named('columnheader', 'gnomAD homozygotes').waitFor();
  expect(await named('columnheader', 'QUAL').count()).toBe(0);
  const [header] = (await downloaded(() => press('TSV'))).split('\n');
  expect(header.split('\t')).toEqual(expect.arrayContaining(['gnomad_homozygotes', 'mother.zygosity']));
  expect(header.split('\t')).not.toContain('qual');
});

it('keeps a panel under a preset, and asks before a saved filter is replaced', async () => {
  await api.put('/api/panels/hearing', { genes: ['DEMO2'] });
  await api.put('/api/filters/mine', { filter: { min_qual: 5 } });
  await visit(`/jobs/${job.job_id}/variants?panel=hearing`);
  await page.reload();
  await named('combobox', 'Preset filters').selectOption('Rare and protein-changing');
  await named('combobox', 'Preset filters').selectOption('ClinVar pathogenic');
  expect(await named('group', 'Active filters').getByRole('button').allInnerTexts()).toEqual([
    'Panel: hearing',
    'ClinVar: pathogenic, likely pathogenic',
  ]);
  await filterBy('Genes', 'DEMO1');
  await sees("the panel's genes and the typed genes together");

  await press('Save');
  await page.getByLabel(/^Name/).fill('mine');
  await press('Save', dialog());
  await dialog().locator(':invalid[type=checkbox]').waitFor();
  expect((await api.get('/api/filters/mine')).body.filter).toEqual({ min_qual: 5 });
  await named('checkbox', /^Replace “mine”/).check();
  await press('Save', dialog());
  await dialog().waitFor({ state: 'detached' });
  expect((await api.get('/api/filters/mine')).body.filter).toMatchObject({ panel: 'hearing' });
});

it('opens a case by keyboard alone, and asks before unsaved work is left', async () => {
  const tabTo = async (target) => {
    for (let presses = 0; presses < 80; presses++) {
      if (await target.evaluate((element) => element.matches(':focus'))) return;
      await page.keyboard.press('Tab');
    }
    throw new Error(`The Tab key does not reach ${target}`);
  };
  const enter = (target) => tabTo(target).then(() => page.keyboard.press('Enter'));
  await visit('/cases');
  await enter(named('link', 'New case'));
  await tabTo(page.getByLabel('Case name'));
  await page.keyboard.type(MARKUP);
  await enter(named('button', 'Add the parents'));
  await tabTo(named('combobox', 'Observed features'));
  await page.keyboard.type('seiz');
  await named('option', /^Seizure HP:/).waitFor();
  await page.keyboard.press('Enter');
  await named('img', /proband: proband, sex unknown, affected, child of father and mother/).waitFor();
  await expectUsable();

  await enter(named('link', 'Jobs'));
  await enter(named('button', 'Stay'));
  await enter(named('button', 'Open the case'));
  await sees('The case has no files yet');
  caseId = page.url().split('/').at(-2);
  expect(await readCase()).toMatchObject({
    name: MARKUP,
    assignee: 'Demo analyst',
    secondary_findings: null,
    people: [
      { id: 'proband', father: 'father', phenotype_terms: ['HP:0001250'] },
      { affected: null },
      { sex: 'female' },
    ],
  });
});

it("never saves over a colleague's change", async () => {
  await api.patch(`/cases/${caseId}`, { secondary_findings: true });
  await page.reload();
  await follow('Intake');
  await addTerm('Excluded features', 'HP:0001263', /^Global developmental delay/);
  await api.patch(`/cases/${caseId}`, { secondary_findings: false });
  await press('Save the case');
  await seesRefusal(409, 'Someone has changed the case');
  await expect.poll(() => named('combobox', /^Secondary findings/).inputValue()).toBe('false');
  await press('Save the case');
  await sees(/^Saved$/);
  const saved = await readCase();
  expect([saved.secondary_findings, saved.people[0].excluded_terms]).toEqual([false, ['HP:0001263']]);

  await page.getByLabel('Reason for the test').fill('Mine');
  await api.patch(`/cases/${caseId}`, { indication: 'Theirs' });
  await lookAgain();
  await sees('Saving would undo their change');
  expect(await named('button', 'Save the case').isDisabled()).toBe(true);
  await press('Discard mine and show theirs');
  expect(await page.getByLabel('Reason for the test').inputValue()).toBe('Theirs');
});

it('links an existing job to the case', async () => {
  await follow('Files');
  await press('Link an existing job');
  await press(LONG_NAME);
  await expectUsable();
  await press('Link');
  await named('link', 'Variants').waitFor();
  await expectUsable();
  expect((await readCase()).jobs[0].samples.map(({ person }) => person)).toEqual([
    'proband',
    'mother',
    'father',
  ]);
});

it("tags and notes a variant beside its gene's diseases, and leaves tagged ones out", async () => {
  await visit(`/cases/${caseId}/variants?gene=DEMO4`);
  await sees('c.88A>C', rows());
  const all = await rows().count();
  await rows().filter({ hasText: 'c.88A>C' }).click();
  await sees(/recessive|dominant/i, named('region', /^Diseases of DEMO4/));
  const notes = named('region', 'Tags and notes');
  await press('Artefact', notes);
  await sees('Demo analyst', notes);
  await notes.getByText('Write a note').click();
  await notes.getByLabel('Note').fill(MARKUP);
  await press('Add the note');
  await sees('1 note', rows());
  await sees(MARKUP, notes);
  await expectUsable();
  await visit(`/cases/${caseId}/variants?gene=DEMO4&without_tag=artefact`);
  await expect.poll(() => rows().count()).toBe(all - 1);
});

it('imports a Phenopacket, and lists cases by patient, status and assignee', async () => {
  const packet = {
    id: 'Referral 7',
    subject: { id: 'P-0007', sex: 'FEMALE' },
    phenotypicFeatures: [{ type: { id: 'HP:0001250' } }],
    metaData: { phenopacketSchemaVersion: '2.0' },
  };
  const choose = (text) =>
    page
      .getByLabel('Import a Phenopacket')
      .setInputFiles({ name: 'referral.json', mimeType: 'application/json', buffer: Buffer.from(text) });
  await visit('/new-case');
  await choose('id: 7');
  await sees('referral.json is not JSON');
  await choose(JSON.stringify(packet));
  await sees('Seizure · HP:0001250');
  await press('Send for review');
  await sees('In review');

  const listed = () => page.locator('tbody a').allInnerTexts();
  await follow('Cases');
  await expect.poll(listed).toEqual(['Referral 7', MARKUP]);
  await expectUsable();
  await named('combobox', 'Status').selectOption('Open');
  await expect.poll(listed).toEqual([MARKUP]);
  await named('combobox', 'Status').selectOption('');
  await named('combobox', 'Assignee').selectOption('Demo analyst');
  await page.getByRole('searchbox').fill('p-0007');
  await expect.poll(listed).toEqual(['Referral 7']);
});

it('offers a file of the other assembly a new start, and no Retry', async () => {
  const path = join(directory, 'older.vcf');
  const header =
    '##fileformat=VCFv4.2\n##contig=<ID=1,length=249250621>\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n';
  writeFileSync(path, `${header}1\t100\t.\tA\tG\t.\t.\t.\n`);
  await follow('New job');
  await drop([path]);
  await follow('Jobs');
  await press('Stay');
  await press('Start the job');
  await named('link', 'Send it again as GRCh37').waitFor();
  expect(await named('button', 'Retry').count()).toBe(0);
  await follow('Send it again as GRCh37');
  expect(await named('combobox', 'Assembly').inputValue()).toBe('GRCh37');
});

it('keeps a list through an outage, says so, and catches up afterwards', async () => {
  await follow('Jobs');
  await named('link', 'older.vcf').waitFor();
  await page.context().setOffline(true);
  await lookAgain();
  await sees('Connection lost');
  expect(await named('link', LONG_NAME).count()).toBe(1);
  await api.delete(`/jobs/${(await api.get('/jobs?q=older')).body.jobs[0].job_id}`);
  await page.context().setOffline(false);
  await named('link', 'older.vcf').waitFor({ state: 'detached' });
  expect(await page.getByRole('alert').count()).toBe(0);
  expect(faults.splice(0).filter((fault) => !fault.includes('ERR_INTERNET_DISCONNECTED'))).toEqual([]);
});

it('follows an unfinished job in more tabs than the browser has connections', async () => {
  const { body } = await api.upload({ file: { path: join(directory, 'family.vcf') }, snv_annotation: true });
  await api.post(`/jobs/${body.job_id}/pause`);
  await api.waitFor(body.job_id, ['paused']);
  const tabs = [];
  while (tabs.length < 7) {
    tabs.push(await page.context().newPage());
    // A new tab is given the key by those that are signed in.
    await tabs.at(-1).goto(`${service.url}/#/jobs/${body.job_id}`);
    await sees('Paused', tabs.at(-1));
  }
  await press('Resume', tabs.at(-1));
  await sees('Completed', tabs[0].locator('.job-header'));
  await Promise.all(tabs.map((tab) => tab.close()));
});

it('returns to the sign-in when the key is revoked', async () => {
  await service.command(['keys', 'revoke', (await api.get('/api/account')).body.key_id]);
  await lookAgain();
  await sees('Your key no longer works');
  expect(faults.splice(0).filter((fault) => !fault.includes('status of 401'))).toEqual([]);
});

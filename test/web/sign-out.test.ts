import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { beforeAll, expect, it } from 'vitest';
import { pagesOf } from '../reports/support.js';
import { sharedHome } from '../support/bundles.js';
import { startService } from '../support/service.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { temporaryDirectory } from '../support/temporary.js';
import {
  addTerm,
  dialog,
  downloaded,
  drop,
  expectUsable,
  follow,
  named,
  openBrowser,
  page,
  press,
  region,
  sees,
  signIn,
} from './browser.js';

const directory = temporaryDirectory();
const line = (text) => `${text.replaceAll(' ', '\t')}\n`;

/** TP53 p.Arg213Ter, new in the child. */
const PLANTED = line(
  'chr17 7674894 . G A 500 PASS . GT:DP:AD:GQ 0/1:40:21,19:99 0/0:35:35,0:99 0/0:38:38,0:99',
);
const COPY_NUMBER_CALLS = [
  '##fileformat=VCFv4.2\n##reference=GRCh38\n',
  line('#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT NA12878 NA12891 NA12892'),
  line('chr17 43300000 . N <DUP> 90 PASS SVTYPE=DUP;END=43302000 GT 0/1 0/1 0/0'),
].join('');

const LUNG_TUMOUR = [
  '##fileformat=VCFv4.2\n##reference=GRCh38\n##normal_sample=blood\n##tumor_sample=biopsy\n',
  line('#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT blood biopsy'),
  line('chr7 55181378 . C T . PASS . GT:AD 0/0:60,0 0/1:80,20'),
  line('chr7 55191822 . T G . PASS . GT:AD 0/0:60,0 0/1:60,40'),
].join('');

async function upload(name, content) {
  writeFileSync(join(directory, name), content);
  await follow('Files');
  await follow('Upload a variant file');
  await drop([join(directory, name)]);
  await press('Start the job');
  await sees('Completed', region(name));
}

async function textOfVersion(version) {
  const pdf = await downloaded(() => press(`PDF of version ${version}`), null);
  return (await pagesOf(pdf)).join(' ');
}

describeWithData('from files to an issued report', () => {
  beforeAll(async () => {
    const service = await startService({ bundlesFrom: await sharedHome('knowledge') });
    const api = await service.client({ holder: 'Demo reviewer', reviewer: true });
    await openBrowser(api);
    await signIn(api);
  });

  it('takes a real trio with a planted variant from two files to a signed variant', async () => {
    await follow('New case');
    await page.getByLabel('Case name').fill('CEPH 1463');
    await page
      .getByLabel('Or paste a PED file')
      .fill(readFileSync(sharedData('cases/trios/ceph.ped'), 'utf8'));
    await page.getByLabel('Reason for the test').fill('Sarcoma in childhood');
    await press('Open the case');
    await follow('Intake');
    await addTerm('Observed features', 'Osteosarcoma', /^Osteosarcoma HP:/);
    await addTerm('Observed features', 'Adrenocortical carc', /^Adrenocortical carcinoma HP:/);
    await press('Save the case');
    await sees(/^Saved$/);

    await upload(
      'trio.vcf',
      gunzipSync(readFileSync(sharedData('cases/trios/ceph.GRCh38.vcf.gz'))) + PLANTED,
    );
    await upload('cnv.vcf', COPY_NUMBER_CALLS);
    await follow('Summary');
    await expectUsable();
    await follow('Candidates');
    await page.locator('tbody tr').first().filter({ hasText: 'TP53' }).click();
    await expectUsable();
    await follow('Classify', named('complementary', 'Variant'));
    await press('Classify');
    await press('Sign as Pathogenic');
    await sees('Signed: approved');
  });

  it('issues its PDF, and amends it', async () => {
    await follow('Case report');
    await expectUsable();
    await press('Issue the report');
    await press('Sign and issue');
    const first = await textOfVersion(1);
    expect(first).toMatch(/Positive.*TP53 c\.637C>T.*Heterozygous De novo.*Demo reviewer/);

    await press('Edit the conclusion');
    await dialog().getByLabel('Text').fill('The finding explains both tumours.');
    await press('Save', dialog());
    await sees('The finding explains both tumours.', page.locator('.notice'));
    await press('Issue an amendment');
    await page.getByLabel('Reason for the amendment').fill('The conclusion was reworded.');
    await press('Sign and issue');
    expect(await textOfVersion(2)).toMatch(/explains both tumours.*replaces version 1.*was reworded/);
    expect(await textOfVersion(1)).toBe(first);
    await expectUsable();
  });

  it('takes a tumour to a report that judges its therapies together', async () => {
    await follow('Cases');
    await follow('New case');
    await page.getByLabel('Case name').fill('Lung biopsy');
    await named('combobox', 'Type').selectOption('somatic');
    await named('combobox', 'Tumour type').fill('lung adeno');
    await named('option', /^Lung Adenocarcinoma/i)
      .first()
      .click();
    await expectUsable();
    await press('Open the case');
    await upload('pair.vcf', LUNG_TUMOUR);
    for (const change of ['Leu858Arg', 'Thr790Met']) {
      await follow('Candidates');
      const row = page.locator('tbody tr').filter({ hasText: change });
      await sees('Tier I', row);
      await expectUsable();
      await follow('Classify', row);
      await press('Classify');
      await press(/^Sign as Tier I$/);
      await sees('Signed: approved');
      await expectUsable();
      await follow('Case report');
    }
    await follow('Therapies');
    await sees(/resistant/i, named('row', /^Erlotinib/).first());
    await expectUsable();
    await follow('Report');
    await expectUsable();
    await press('Issue the report');
    await press('Sign and issue');
    expect(await textOfVersion(1)).toMatch(/Lung Adenocarcinoma.*Tier I.*Osimertinib/is);
  });
});

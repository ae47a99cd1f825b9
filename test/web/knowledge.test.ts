import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { writeDemoVcf } from '../../genomics/reference/demo/index.js';
import { answer, modelServer } from '../classification-service/support.js';
import { claim, pdfOf, replying } from '../literature/support.js';
import { demoHome } from '../support/bundles.js';
import { startService } from '../support/service.js';
import { temporaryDirectory } from '../support/temporary.js';
import {
  expectUsable,
  follow,
  MARKUP,
  named,
  openBrowser,
  page,
  press,
  region,
  sees,
  signIn,
} from './browser.js';

let model;

beforeAll(async () => {
  model = await modelServer();
  const service = await startService({ bundlesFrom: await demoHome(), env: model.env });
  const api = await service.client({ holder: 'Demo reviewer', reviewer: true });
  const path = join(temporaryDirectory(), 'family.vcf');
  await writeDemoVcf(path);
  await api.runJob({ file: { path }, snv_annotation: true });
  await openBrowser(api);
  await signIn(api);
});

const choose = (label, name, content) =>
  page
    .getByLabel(label)
    .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });

it('finds the carriers of a variant', async () => {
  await follow('Knowledge');
  await page.getByLabel('Name or place').fill('DEMO4:c.88A>C');
  await press('Search');
  await sees('father', region('Carriers'));
  await expectUsable();
});

it('imports verdicts after a preview', async () => {
  await follow('Import');
  await choose(/^Table/, 'ours.csv', `Variant;Class;Comment\nDEMO4:c.88A>C;LP;${MARKUP}\nDEMO4:c.88G>C;5;\n`);
  await press('Preview');
  await region('1 row refused').waitFor();
  await expectUsable();
  await press('Import 1 verdict');
  await sees(/imported/i);
  await follow('Verdicts');
  await named('row', /DEMO4.*Likely Pathogenic/).waitFor();
  await expectUsable();
});

it('reads a paper, and offers the criteria of what the reviewer accepts', async () => {
  model.script(answer());
  await follow('Classify');
  await page.getByLabel(/^Variant/).fill('DEMO4:c.88A>C');
  await press('Classify');
  await region('Papers').waitFor();
  model.script(
    replying({ observations: [claim('segregation', 'by four affected relatives', { count: 4 })] }),
  );
  const sentence = 'The DEMO4 variant I30L was carried by the proband and by four affected relatives.';
  await choose('PDF or text files', 'paper.pdf', await pdfOf([sentence]));
  await press('Read');
  await sees('I30L was carried', region('Papers'));
  await press('Accept');
  await sees(/The accepted observations give PP1/);
  await expectUsable();
  await press('Use these criteria');
  await sees('Preview, not signed');
  expect(await named('combobox', 'PP1').locator(':checked').innerText()).toMatch(/^Met/);
  await press(/^Sign as/);
  await sees('Signed: overridden');
});

it("proposes a note's features, present and excluded", async () => {
  await follow('Cases');
  await follow('New case');
  await page.getByText('Find features in a clinical note').click();
  await page.getByLabel(/^Clinical note/).fill('She has had seizures. No global developmental delay.');
  await press('Propose features');
  await named('button', 'Add as excluded: Global developmental delay').waitFor();
  await expectUsable();
  await press('Add as observed: Seizure');
  await sees('Seizure · HP:0001250');
});

import { parseArgs } from 'node:util';
import type { Assembly } from '../../common/assembly.js';
import { type Bundle, openBundle } from '../../genomics/reference/bundle.js';
import { installManifest } from '../../genomics/reference/install.js';
import { benchDirectory, truthData } from '../support/measure.js';
import { bcftoolsAgreement } from './bcftools-agreement.js';
import { hgvsAgreement } from './hgvs-agreement.js';
import type { Tally } from './tally.js';
import { vepAgreement } from './vep-agreement.js';

/** The first two were made from the very gene models that the test bundles hold; the others from VEP's cache. */
const VEP_TABLES: [name: string, assembly: Assembly, installedOnly: boolean][] = [
  ['vep115_grch38_mane_reference_loci', 'GRCh38', false],
  ['vep115_grch37_refseq_reference_loci', 'GRCh37', false],
  ['vep109_grch37_refseq_brca1', 'GRCh37', true],
  ['vep109_grch37_refseq_opa1', 'GRCh37', true],
];
const HGVS_TABLES = [
  'allele_registry',
  'variantvalidator',
  'cdot_clinvar',
  'biocommons_clinvar',
  'biocommons_gcp',
];

/** Prints how often we agree with VEP, bcftools and the HGVS truth sets. `--differences` lists every row that differs. */
export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: { differences: { type: 'boolean' }, only: { type: 'string' } },
  });
  const bundles = { GRCh38: await testBundle('GRCh38'), GRCh37: await testBundle('GRCh37') };
  const report = async (name: string, score: () => Promise<Record<string, Tally>>): Promise<void> => {
    if (!name.includes(values.only ?? '')) return;
    console.log(name);
    for (const [field, tally] of Object.entries(await score())) {
      if (tally.compared === 0) continue;
      console.log(`  ${field.padEnd(20)}${tally}`);
      for (const { label, expected, actual } of values.differences ? tally.differences : []) {
        console.log(`    ${field} ${label}\ttheirs ${expected.slice(0, 120)}\tours ${actual.slice(0, 120)}`);
      }
    }
  };
  for (const [name, assembly, installedOnly] of VEP_TABLES) {
    const table = truthData('truth/consequence', `${name}.tsv.gz`);
    await report(name, () => vepAgreement(bundles[assembly], table, { installedOnly }));
  }
  await report('bcftools_csq', () =>
    bcftoolsAgreement(truthData('truth/consequence', 'bcftools_csq'), benchDirectory('bcftools-csq')),
  );
  for (const name of HGVS_TABLES) {
    await report(name, () =>
      hgvsAgreement(Object.values(bundles), truthData('truth/hgvs', `${name}.tsv.gz`)),
    );
  }
}

async function testBundle(assembly: Assembly): Promise<Bundle> {
  const { directory } = await installManifest(
    benchDirectory('consequence'),
    truthData(`${assembly}.manifest.json`),
  );
  return openBundle(directory);
}

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { sharedHome } from '../support/bundles.js';
import { startService } from '../support/service.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { temporaryDirectory } from '../support/temporary.js';
import { run } from './support.js';

describeWithData("ClinVar's BRCA1 variants, uploaded over HTTP", () => {
  let api, job;
  const variants = [];
  const find = (pos, ref, alt) =>
    variants.find((row) => row.pos === pos && row.ref === ref && row.alt === alt);

  beforeAll(async () => {
    ({ api } = await startService({ home: await sharedHome('GRCh38') }));
    const path = sharedData('reference/GRCh38/clinvar/clinvar_20201107.BRCA1.vcf.gz');
    job = await api.runJob({ file: { path }, snv_annotation: true });
    for (let cursor = ''; cursor !== null;) {
      const { body } = await api.get(
        `/jobs/${job.job_id}/variants?limit=1000${cursor && `&cursor=${cursor}`}`,
      );
      variants.push(...body.variants);
      cursor = body.next_cursor;
    }
  });

  it('all come back', () => {
    expect(job).toMatchObject({
      status: 'completed',
      counts: { records: 11_033 },
      reference: { assembly: 'GRCh38', synthetic: false },
    });
    expect(variants.length).toBeGreaterThanOrEqual(job.counts.annotated);
    expect(job.counts.annotated).toBeGreaterThan(11_000);
  });

  it('have consequence, SIFT, gnomAD and ClinVar', () => {
    expect(find(43092919, 'G', 'A')).toMatchObject({
      gene: 'BRCA1',
      consequence: ['missense_variant'],
      amino_acids: 'P/L',
      sift: { prediction: 'tolerated' },
      gnomad: { af: expect.closeTo(0.376, 3) },
    });
    expect(find(43057062, 'T', 'TG')).toMatchObject({
      consequence: ['frameshift_variant'],
      clinvar: { significance: 'Pathogenic' },
    });
  });

  it('are read from the VCF by bcftools +split-vep', async () => {
    const folder = temporaryDirectory();
    for (const { name } of job.files) writeFileSync(join(folder, name), await api.download(job.job_id, name));
    const vcf = join(folder, job.files.find(({ kind }) => kind === 'vcf').name);
    const format = '%POS %ALT %SYMBOL %Consequence %Amino_acids %gnomAD_AF\n';
    const { stdout } = await run('bcftools', ['+split-vep', vcf, '-d', '-f', format, '-r', '17:43092919']);
    expect(stdout).toMatch(/^43092919 A BRCA1 missense_variant P\/L 0\.37\d*$/m);
  });
});

import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { isGzip } from '../../genomics/formats/sniff.js';
import { currentBundleDirectory } from '../../genomics/reference/library.js';
import { sharedHome } from '../support/bundles.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { annotationOf, linesOf, problemOf, runSteps } from './support.js';

const ON_GRCH37 = /^(gatk|deepvariant|dragen-grch37|freebayes|1000genomes)/;

function conformanceFiles(kind) {
  const names = readdirSync(sharedData('formats/hts-specs'), { recursive: true });
  return names
    .filter((name) => kind.test(name) && name.endsWith('.vcf'))
    .map((name) => sharedData('formats/hts-specs', name));
}

function recordsOf(path) {
  const bytes = readFileSync(path);
  return (isGzip(bytes) ? gunzipSync(bytes) : bytes)
    .toString()
    .split(/\r?\n/)
    .filter((line) => line !== '' && !line.startsWith('#'));
}

function withoutAnnotation(line) {
  const columns = line.split('\t');
  const info = columns[7]
    .replace(/(^|;)(CSQ|JOINT_EFFECT|SV_RANK)=.*/, '')
    .replace(/\bCSQ_ORIGINAL=/, 'CSQ=');
  return columns.with(7, info || '.').join('\t');
}

describeWithData('files as their producers write them', () => {
  test("every caller's VCF is annotated with all its fields kept, and bcftools reads the result", async () => {
    const home = await sharedHome('GRCh38', 'GRCh37');
    for (const name of readdirSync(sharedData('formats/vcf'))) {
      const path = sharedData('formats/vcf', name);
      const assembly = ON_GRCH37.test(name) ? 'GRCh37' : 'GRCh38';
      const directory = currentBundleDirectory(home, assembly);
      // Its one contig is on no assembly.
      const annotation = name.startsWith('iontorrent')
        ? null
        : annotationOf({ directory }, { structuralVariants: true });
      const output = await runSteps({ path }, { assembly, annotation }).catch((error) => error);
      if (output.code === 'reference_not_installed') expect(name).toBe('1000genomes-chrY-haploid.vcf');
      else {
        expect(output.counts, name).toMatchObject({ records: recordsOf(path).length, rejected: 0 });
        expect(output.records.map(withoutAnnotation).sort(), name).toEqual(recordsOf(path).sort());
        expect(linesOf('bcftools', 'view', '-H', output.path), name).toHaveLength(output.counts.records);
      }
    }
  });

  test('the wrong assembly is told from REF bases alone', async () => {
    const home = await sharedHome('GRCh38');
    const path = sharedData('formats/vcf/freebayes.vcf');
    const annotation = annotationOf({ directory: currentBundleDirectory(home, 'GRCh38') });
    expect(await problemOf(runSteps({ path }, { annotation }))).toMatchObject({
      code: 'assembly_mismatch',
      extensions: { likely_assembly: 'GRCh37' },
    });
  });

  test('every valid conformance file completes with all its records', async () => {
    const paths = conformanceFiles(/passed\/|examples\//);
    expect(paths).toHaveLength(78);
    for (const path of paths)
      expect((await runSteps({ path })).records.sort(), path).toEqual(recordsOf(path).sort());
  });

  test('every invalid one is refused with its line, or kept whole with a warning', async () => {
    const paths = conformanceFiles(/failed\//);
    expect(paths).toHaveLength(607);
    for (const path of paths) {
      const output = await runSteps({ path }).catch((error) => error);
      if (output instanceof Error) expect(output.data?.line, `${path}: ${output}`).toBeGreaterThan(0);
      else
        expect([output.warnings.length > 0, output.records.length], path).toEqual([
          true,
          recordsOf(path).length,
        ]);
    }
  });
});

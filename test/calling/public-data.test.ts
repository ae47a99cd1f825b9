import { beforeAll, expect, test } from 'vitest';
import { scoreTruthSet } from '../../bench/calling/accuracy.js';
import { TRUTH_SETS } from '../../bench/calling/truth-sets.js';
import { sharedBundle, sharedHome } from '../support/bundles.js';
import { startService } from '../support/service.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { callingForm, completedJob, localJob } from './support.js';

describeWithData('calls from public reads', () => {
  test.each(TRUTH_SETS.filter(({ target }) => target))('reach the targets on $name', async (set) => {
    const { reference, directory } = localJob(await sharedBundle(set.manifest));
    const { snv, indel } = await scoreTruthSet(set, reference, directory);
    expect(snv.f1).toBeGreaterThanOrEqual(set.target.snv);
    expect(indel.f1).toBeGreaterThanOrEqual(set.target.indel);
  });
});

describeWithData('jobs on public reads', () => {
  let api;
  beforeAll(async () => {
    ({ api } = await startService({ bundlesFrom: await sharedHome('GRCh38-chr17', 'GRCh37-chr20') }));
  });

  const MATES = ['R1', 'R2'];
  const person = (name) =>
    MATES.map((mate) => sharedData('reads/illumina-wgs-trio', `${name}_${mate}.fastq.gz`));
  const family = (...names) =>
    callingForm(
      ['proband', 'father', 'mother'].map((relationship, at) => ({
        label: relationship,
        relationship,
        files: person(names[at]),
      })),
      { assembly: 'GRCh37' },
    );

  const exomeFile = (name) => sharedData('reads/illumina-wes-hcc1395', name);
  const lanesOf = (name) =>
    MATES.map((mate) =>
      ['L003', 'L004'].map((lane) => ({ path: exomeFile(`${name}_${lane}_${mate}.fastq.gz`) })),
    );
  const exome = (pipeline, samples) =>
    callingForm(samples, {
      pipeline_type: pipeline,
      data_type: 'wes',
      snv_annotation: true,
      interval_file: { path: exomeFile('targets.bed') },
    });
  const rowsOf = async ({ job }) => (await api.get(`/jobs/${job.job_id}/variants?limit=1000`)).body.variants;

  test('the trio has no Mendelian error', async () => {
    const { calls, report, warnings } = await completedJob(
      api,
      family('child_NA12878', 'father_NA12891', 'mother_NA12892'),
    );
    const errors = calls.filter(({ filter, samples }) => {
      const [[first, second], father, mother] = ['proband', 'father', 'mother'].map((name) =>
        samples[name].GT.split(/[/|]/),
      );
      const mayGive = (parent, allele) => parent.includes(allele) || parent.includes('.');
      return (
        filter === 'PASS' &&
        ![first, second].includes('.') &&
        !(mayGive(father, first) && mayGive(mother, second)) &&
        !(mayGive(father, second) && mayGive(mother, first))
      );
    });
    expect(calls.length).toBeGreaterThan(50);
    expect(errors).toEqual([]);
    const unknown = calls.filter(({ samples }) => Object.values(samples).some(({ GT }) => GT.includes('.')));
    expect(unknown.length).toBeLessThan(calls.length / 10);
    expect(report.relatedness.find(({ check }) => check === 'trio')).toMatchObject({
      conflicts: 0,
      verdict: 'consistent',
    });
    expect(warnings).toContain('partial_reference');
    expect(warnings).not.toContain('relationship_mismatch');
  });

  test('a father declared as the child is noticed', async () => {
    const { warnings } = await completedJob(api, family('father_NA12891', 'child_NA12878', 'mother_NA12892'));
    expect(warnings).toContain('relationship_mismatch');
  });

  test('the HCC1395 pair has one passing call, TP53 p.Arg175His', async () => {
    const normal = { label: 'blood', sampleRole: 'normal', files: lanesOf('normal_HCC1395BL') };
    const tumour = { label: 'tumour', sampleRole: 'tumor', files: lanesOf('tumour_HCC1395') };
    const result = await completedJob(api, exome('somatic_paired', [normal, tumour]));
    const rows = await rowsOf(result);
    expect(rows.filter(({ filter }) => filter === 'PASS')).toMatchObject([
      { gene: 'TP53', hgvsp: expect.stringContaining('Arg175His') },
    ]);
    expect(rows.find(({ pos }) => pos === 43_057_078).filter).toBe('germline');
    expect(result.warnings).not.toContain('tumor_normal_mismatch');
  });

  test('its normal alone has BRCA1 p.Arg1751Ter', async () => {
    const result = await completedJob(
      api,
      exome('germline', [{ label: 'blood', relationship: 'proband', files: lanesOf('normal_HCC1395BL') }]),
    );
    expect((await rowsOf(result)).find(({ hgvsp }) => hgvsp?.includes('Arg1751Ter'))).toMatchObject({
      gene: 'BRCA1',
      filter: 'PASS',
      genotypes: { blood: { gt: '0/1' } },
    });
  });

  test('its tumour alone keeps TP53, and loses the common variants', async () => {
    const tumour = { label: 'tumour', sampleRole: 'tumor', files: lanesOf('tumour_HCC1395') };
    const { calls, report } = await completedJob(api, exome('somatic_tumor_only', [tumour]));
    expect(calls.find(({ pos }) => pos === 7_675_088).filter).toBe('PASS');
    expect(report.calls.filtered.likely_germline).toBeGreaterThan(5);
  });
});

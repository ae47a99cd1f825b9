import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jobsOfSheet } from '../../cli/remote/sheet-jobs.js';
import { parseReadName } from '../../web/upload/read-names.js';
import { sampleFault, withFiles } from '../../web/upload/samples.js';
import { temporaryDirectory } from '../support/temporary.js';

const directory = temporaryDirectory();

function jobsOf(content, pipeline = 'germline') {
  const path = join(directory, 'sheet.csv');
  writeFileSync(path, content);
  return jobsOfSheet(path, pipeline);
}

const outline = (jobs) =>
  jobs.map(({ name, samples }) => {
    const members = samples.map((sample) => `${sample.label} ${sample.relationship ?? sample.sampleRole}`);
    return `${name}: ${members.join(', ')}`;
  });

const SAREK = `patient,sex,status,sample,lane,fastq_1,fastq_2
P1,XX,0,blood,L1,b1_1.fq,b1_2.fq
P1,XX,1,biopsy,L1,t_1.fq,t_2.fq
P1,XX,0,blood,L2,b2_1.fq,b2_2.fq
P1,XX,1,relapse,L1,r_1.fq,r_2.fq
P2,NA,0,saliva,L1,s3://runs/s_1.fq,s3://runs/s_2.fq
P2,NA,1,polyp,L1,s3://runs/p_1.fq,s3://runs/p_2.fq
`;

test("sarek's sheet gives a job for each tumour, with its patient's normal and all lanes", () => {
  const jobs = jobsOf(SAREK, 'somatic_paired');
  expect(outline(jobs)).toEqual([
    'biopsy: blood normal, biopsy tumor',
    'relapse: blood normal, relapse tumor',
    'polyp: saliva normal, polyp tumor',
  ]);
  expect(jobs[0].samples[0]).toMatchObject({
    sex: 'female',
    r2: ['b1_2.fq', 'b2_2.fq'].map((name) => join(directory, name)),
  });
  expect(jobs[2].samples[0]).toMatchObject({ sex: undefined, r1: ['s3://runs/s_1.fq'] });
});

test.each([
  ['semicolons and Windows line ends', SAREK.replaceAll(',', ';').replaceAll('\n', '\r\n')],
  ['tabs and a byte-order mark', `\ufeff${SAREK.replaceAll(',', '\t')}`],
  ['a title and empty rows', `Run 12, March\n,,,,,,\n${SAREK.replace('\nP2', '\n\n,,,,,,\nP2')}`],
  ['capitals and quotes', SAREK.replace(/^.*/, (header) => header.toUpperCase().replace(/\w+/g, '"$&"'))],
  ['UTF-16', Buffer.from(`\ufeff${SAREK}`, 'utf16le')],
])('a sheet saved with %s gives the same jobs', (_how, content) => {
  expect(jobsOf(content, 'somatic_paired')).toEqual(jobsOf(SAREK, 'somatic_paired'));
});

test("raredisease's sheet gives a job for each family, whose proband is the affected child", () => {
  const jobs = jobsOf(`sample,lane,bam,sex,phenotype,paternal_id,maternal_id,case_id
dad,1,a.bam,1,1,0,0,F1
well,1,b.bam,2,1,dad,mum,F1
ill,1,c.bam,1,2,dad,mum,F1
mum,1,d.bam,2,1,,,F1
alone,1,e.bam,0,2,0,0,F2
`);
  expect(outline(jobs)).toEqual([
    'F1: dad father, well sibling, ill proband, mum mother',
    'alone: alone proband',
  ]);
});

test('people without relationships each get a job, and a family without an id gets one', () => {
  expect(outline(jobsOf('sample,cram\na,a.cram\nb,b.cram\n'))).toEqual(['a: a proband', 'b: b proband']);
  expect(outline(jobsOf('sample,r1,relationship\na,a.fq,Proband\nb,b.fq,mother\n'))).toEqual([
    'a: a proband, b mother',
  ]);
});

test.each([
  [SAREK, 'germline', /biopsy is a tumour/],
  [SAREK.replace('0,saliva', '1,saliva'), 'somatic_paired', /P2 has 0 and 2/],
  [SAREK.replace('XX,0,blood,L2', 'XY,0,blood,L2'), 'somatic_paired', /blood differ in their sex/],
  [SAREK.replace('b2_2.fq', ''), 'somatic_paired', /only some of the lanes of blood/],
  ['sample,reads\na,a.fq\n', 'germline', /row 1 .* columns found are: sample, reads/],
  ['sample,r1\n', 'germline', /lists no sample/],
])('sheet %# is refused with the cause', (content, pipeline, message) => {
  expect(() => jobsOf(content, pipeline)).toThrow(message);
});

test.each([
  ['NA12878_S1_L002_R2_001.fastq.gz', 'NA12878', 'r2'],
  ['NA12878_S1_R1_001.fastq.gz', 'NA12878', 'r1'],
  ['SRR1_1.fq.gz', 'SRR1', 'r1'],
  ['family_2_child.R1.fq', 'family_2_child', 'r1'],
  ['V350_L01_97_2.fq.gz', 'V350_97', 'r2'],
  ['child_1_val_1.fq.gz', 'child', 'r1'],
  ['child_R2_val_2.fq.gz', 'child', 'r2'],
  ['patient_2.cram', 'patient_2', 'alignment'],
  ['HG002.fastq.gz', 'HG002', 'r1'],
])('the workbench takes %s to be of %s', (name, label, way) => {
  expect(parseReadName(name)).toMatchObject({ label, way });
});

test('the workbench lines up the mates of each lane, and notices one that is missing', () => {
  const grouped = (...names) =>
    withFiles(
      [],
      names.map((name) => new File([], name)),
    );
  const samples = grouped(
    'a_L002_R1.fq',
    'b.bam',
    'a_L001_R2.fq',
    'b.bam.bai',
    'a_L002_R2.fq',
    'a_L001_R1.fq',
  );
  const names = (files) => [...files].map(({ name }) => name).join();
  expect(samples.map(({ r1, r2, alignment }) => [r1, r2, alignment].map(names))).toEqual([
    ['a_L001_R1.fq,a_L002_R1.fq', 'a_L001_R2.fq,a_L002_R2.fq', ''],
    ['', '', 'b.bam'],
  ]);
  expect(sampleFault(samples, 'germline', true)).toBeNull();
  expect(
    sampleFault(grouped('a_L001_R1.fq', 'a_L002_R1.fq', 'a_L001_R2.fq', 'a_L003_R2.fq'), 'germline', true),
  ).toMatch(/a_L002_R1.fq has no mate/);
});

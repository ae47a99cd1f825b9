import type { ReadsSample, ReadsSubmission } from '../../client/reads.js';
import { badSheet, readSampleSheet, type SheetSample } from './sample-sheet.js';

/** Samples that are called together. */
export interface SheetJob {
  name: string;
  samples: ReadsSample[];
}

/** The jobs that a sheet asks for: one for each family, each tumour, and each person who stands alone. */
export function jobsOfSheet(path: string, pipeline: ReadsSubmission['pipeline_type']): SheetJob[] {
  const all = readSampleSheet(path);
  return [...new Set(all.map(({ group }) => group))].flatMap((group) => {
    const members = all.filter((member) => member.group === group);
    return pipeline === 'germline' ? germlineJobs(path, members) : somaticJobs(path, members, pipeline);
  });
}

function germlineJobs(path: string, members: SheetSample[]): SheetJob[] {
  const tumour = members.find(({ sample }) => sample.sampleRole === 'tumor');
  if (tumour) throw badSheet(path, `${tumour.sample.label} is a tumour, which needs a somatic --pipeline`);
  const relationships = relationshipsOf(members);
  const samples = members.map(({ sample }, at) => ({
    ...sample,
    sampleRole: undefined,
    relationship: relationships[at],
  }));
  if (relationships.some(Boolean)) return [{ name: members[0].group ?? samples[0].label, samples }];
  return samples.map((sample) => ({ name: sample.label, samples: [{ ...sample, relationship: 'proband' }] }));
}

/** As stated, or else from the parents' ids, where the first affected child is the proband, or else the first child. */
function relationshipsOf(members: SheetSample[]): ReadsSample['relationship'][] {
  const labels = members.map(({ sample }) => sample.label);
  const children = members.filter(({ father, mother }) =>
    labels.some((label) => label === father || label === mother),
  );
  const child = children.find(({ isAffected }) => isAffected) ?? children.at(0);
  return members.map(({ sample, father, mother }) => {
    if (sample.relationship || !child) return sample.relationship;
    if (sample === child.sample) return 'proband';
    if (sample.label === child.father) return 'father';
    if (sample.label === child.mother) return 'mother';
    return father === child.father && mother === child.mother ? 'sibling' : 'other';
  });
}

function somaticJobs(path: string, members: SheetSample[], pipeline: string): SheetJob[] {
  const samples = members.map(({ sample }) => sample);
  const isPaired = pipeline === 'somatic_paired';
  const tumours = samples.filter(({ sampleRole = isPaired ? undefined : 'tumor' }) => sampleRole === 'tumor');
  const normals = samples.filter((sample) => !tumours.includes(sample));
  if (tumours.length === 0 || normals.length !== Number(isPaired)) {
    throw badSheet(
      path,
      `${pipeline} needs ${isPaired ? 'one normal' : 'no normal'} and at least one tumour for each patient, by "role" or "status". ${members[0].group ?? 'The sheet'} has ${normals.length} and ${tumours.length}`,
    );
  }
  return tumours.map((tumour) => ({
    name: tumour.label,
    samples: samples
      .filter((sample) => sample === tumour || normals.includes(sample))
      .map((sample) => (sample === tumour ? { ...sample, sampleRole: 'tumor' } : sample)),
  }));
}

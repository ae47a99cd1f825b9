import type { ReactNode } from 'react';
import type { Relationship, SampleRole } from '../../genomics/calling/assay.js';
import { Select } from '../ui/forms.js';
import { Table } from '../ui/layout.js';
import type { Way } from './read-names.js';
import { BLANK_SAMPLE, inLaneOrder, type Reads, type SampleDraft } from './samples.js';

const RELATIONSHIPS: Relationship[] = ['proband', 'mother', 'father', 'sibling', 'other'];
const ROLES: Record<SampleRole, string> = { tumor: 'tumour', normal: 'normal' };
const WAY_NAMES: Record<Way, string> = { r1: 'R1', r2: 'R2', alignment: 'BAM or CRAM' };

interface Props {
  samples: SampleDraft[];
  isGermline: boolean;
  ways: Way[];
  onChange: (samples: SampleDraft[]) => void;
}

export function SampleTable({ samples, isGermline, ways, onChange }: Props): ReactNode {
  const change = (index: number, changes: Partial<SampleDraft>): void =>
    onChange(samples.with(index, { ...samples[index], ...changes }));
  const bound = (field: 'label' | 'part' | 'sex', name: string, index: number) => ({
    'aria-label': `${name} of sample ${index + 1}`,
    value: samples[index][field],
    onChange: ({ target }: { target: { value: string } }) => change(index, { [field]: target.value }),
  });
  const partName = isGermline ? 'Relationship' : 'Role';
  const readColumns = ways.map((way) => [
    WAY_NAMES[way],
    (sample: SampleDraft, index: number) => (
      <ReadsCell
        name={`${WAY_NAMES[way]} of sample ${index + 1}`}
        reads={sample[way]}
        onChange={(reads) => change(index, { [way]: reads })}
      />
    ),
  ]);
  return (
    <>
      <Table
        rows={samples}
        columns={{
          Sample: (_, index) => (
            <input required size={14} maxLength={100} {...bound('label', 'Name', index)} />
          ),
          [partName]: (_, index) => (
            <Select
              required
              blank="Choose"
              options={isGermline ? RELATIONSHIPS : ROLES}
              {...bound('part', partName, index)}
            />
          ),
          Sex: (_, index) => (
            <Select blank="unknown" options={['female', 'male']} {...bound('sex', 'Sex', index)} />
          ),
          ...Object.fromEntries(readColumns),
          '': (_, index) => (
            <button type="button" className="link" onClick={() => onChange(samples.toSpliced(index, 1))}>
              Remove
            </button>
          ),
        }}
      />
      <div>
        <button type="button" onClick={() => onChange([...samples, BLANK_SAMPLE])}>
          Add a sample
        </button>
      </div>
    </>
  );
}

function ReadsCell({
  name,
  reads,
  onChange,
}: {
  name: string;
  reads: Reads;
  onChange: (reads: Reads) => void;
}): ReactNode {
  if (typeof reads !== 'string') {
    return reads.map((file, lane) => (
      <div key={lane}>
        <button
          type="button"
          className="chip"
          title={`Remove this file from ${name}`}
          onClick={() => onChange(reads.length > 1 ? reads.toSpliced(lane, 1) : '')}
        >
          {file.name}
        </button>
      </div>
    ));
  }
  return (
    <span className="row unbroken">
      <input
        size={14}
        aria-label={`URL for ${name}`}
        placeholder="URL"
        title="Separate the URLs of several lanes with spaces"
        value={reads}
        onChange={({ target }) => onChange(target.value)}
      />
      <label className="button">
        File
        <input
          className="visually-hidden"
          type="file"
          multiple
          aria-label={`File for ${name}`}
          onChange={({ target }) => onChange(target.files!.length > 0 ? inLaneOrder([...target.files!]) : '')}
        />
      </label>
    </span>
  );
}

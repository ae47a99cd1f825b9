import type { ReactNode } from 'react';
import type { Relationship, SampleRole } from '../../genomics/calling/assay.js';
import { Select } from '../ui/forms.js';
import { Table } from '../ui/layout.js';
import { BLANK_SAMPLE, type Mate, type SampleDraft } from './samples.js';

const RELATIONSHIPS: Relationship[] = ['proband', 'mother', 'father', 'sibling', 'other'];
const ROLES: Record<SampleRole, string> = { tumor: 'tumour', normal: 'normal' };

interface Props {
  samples: SampleDraft[];
  isGermline: boolean;
  mates: Mate[];
  onChange: (samples: SampleDraft[]) => void;
}

export function SampleTable({ samples, isGermline, mates, onChange }: Props): ReactNode {
  const change = (index: number, changes: Partial<SampleDraft>): void =>
    onChange(samples.with(index, { ...samples[index], ...changes }));
  const bound = (field: 'label' | 'part' | 'sex', name: string, index: number) => ({
    'aria-label': `${name} of sample ${index + 1}`,
    value: samples[index][field],
    onChange: ({ target }: { target: { value: string } }) => change(index, { [field]: target.value }),
  });
  const partName = isGermline ? 'Relationship' : 'Role';
  const readColumns = mates.map((mate) => [
    mate.toUpperCase(),
    (sample: SampleDraft, index: number) => (
      <Reads
        name={`${mate.toUpperCase()} of sample ${index + 1}`}
        reads={sample[mate]}
        onChange={(reads) => change(index, { [mate]: reads })}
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

function Reads({
  name,
  reads,
  onChange,
}: {
  name: string;
  reads: File | string;
  onChange: (reads: File | string) => void;
}): ReactNode {
  if (reads instanceof File) {
    return (
      <button type="button" className="chip" title={`Remove ${name}`} onClick={() => onChange('')}>
        {reads.name}
      </button>
    );
  }
  return (
    <span className="row unbroken">
      <input
        required
        size={14}
        aria-label={`URL for ${name}`}
        placeholder="URL"
        value={reads}
        onChange={({ target }) => onChange(target.value)}
      />
      <label className="button">
        File
        <input
          className="visually-hidden"
          type="file"
          aria-label={`File for ${name}`}
          onChange={({ target }) => onChange(target.files![0] ?? '')}
        />
      </label>
    </span>
  );
}

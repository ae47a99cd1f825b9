import type { ReactNode } from 'react';
import { Select } from '../ui/forms.js';
import { Table } from '../ui/layout.js';
import type { Relative } from './pedigree-layout.js';

type Columns<Row> = Record<string, (row: Row, index: number) => ReactNode>;

interface Props<Row> {
  people: Row[];
  onChange: (people: Row[]) => void;
  nameOf?: (person: Row) => string;
  /** The columns that say who each row is, and any that follow the family's. */
  before: Columns<Row>;
  after?: Columns<Row>;
}

export function FamilyTable<Row extends Relative>({
  people,
  onChange,
  nameOf = ({ id }) => id,
  before,
  after,
}: Props<Row>): ReactNode {
  const choice =
    (field: 'father' | 'mother' | 'sex' | 'affected', options?: string[] | Record<string, string>) =>
    (person: Row, index: number) => (
      <Select
        className="short"
        aria-label={`${nameOf(person)}: ${field}`}
        blank={options ? 'unknown' : 'none'}
        options={
          options ?? Object.fromEntries(people.toSpliced(index, 1).map((other) => [other.id, nameOf(other)]))
        }
        value={String(person[field] ?? '')}
        onChange={({ target: { value } }) => {
          const chosen = field === 'affected' ? value === 'true' : value;
          onChange(people.with(index, { ...person, [field]: value === '' ? null : chosen }));
        }}
      />
    );
  return (
    <Table
      rows={people}
      columns={{
        ...before,
        Proband: (person) => (
          <input
            type="radio"
            name="proband"
            aria-label={`${nameOf(person)}: proband`}
            checked={person.proband}
            onChange={() => onChange(people.map((other) => ({ ...other, proband: other === person })))}
          />
        ),
        Sex: choice('sex', ['female', 'male']),
        Affected: choice('affected', { true: 'yes', false: 'no' }),
        Father: choice('father'),
        Mother: choice('mother'),
        ...after,
      }}
    />
  );
}

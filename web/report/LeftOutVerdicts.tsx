import type { ReactNode } from 'react';
import type { LeftOut } from '../../cases/reports/report.js';
import { ClassBadge } from '../ui/badges.js';
import { Section, Table } from '../ui/layout.js';

export function LeftOutVerdicts({ entries }: { entries: LeftOut[] }): ReactNode {
  if (entries.length === 0) return null;
  return (
    <Section title="Left out" aside={<span className="muted">For the laboratory; not printed</span>}>
      <Table
        rows={entries}
        columns={{
          Variant: ({ name }) => name ?? 'Not named without consent',
          Class: ({ classification }) => <ClassBadge name={classification} />,
          Reason: ({ reason }) => reason,
        }}
      />
    </Section>
  );
}

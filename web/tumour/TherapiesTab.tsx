import type { ReactNode } from 'react';
import type { Therapies } from '../../api/tumour/schemas.js';
import { useApi } from '../app/requests.js';
import type { Scope } from '../app/scope.js';
import { Badge, ClassBadge, type Tone, Unknown } from '../ui/badges.js';
import { capitalized, plural } from '../ui/format.js';
import { Facts, Section, Table } from '../ui/layout.js';
import { Empty, Loaded, Warnings } from '../ui/notices.js';
import { TumourTypeMatch } from './TumourTypePicker.js';

type Therapy = Therapies['therapies'][number];

const EFFECT_TONES: Record<Therapy['effect'], Tone> = {
  sensitive: 'good',
  resistant: 'danger',
  conflicting: 'caution',
};

function TherapyTable({ therapies }: { therapies: Therapy[] }): ReactNode {
  return (
    <Table
      rows={therapies}
      columns={{
        Therapy: ({ name }) => <strong>{name}</strong>,
        Effect: ({ effect, note }) => (
          <>
            <Badge tone={EFFECT_TONES[effect]}>{capitalized(effect)}</Badge> <small>{note}</small>
          </>
        ),
        Level: ({ level }) => level,
        Variants: ({ variants }) => variants.join(', '),
        Citations: ({ citations, contrary }) => (
          <details>
            <summary>{plural(citations.length, 'citation')}</summary>
            <p>{citations.join('; ')}</p>
            {contrary.map((claim) => (
              <p key={claim.variant + claim.effect} className="muted">
                {capitalized(claim.effect)} with {claim.variant}, level {claim.level}:{' '}
                {claim.citations.join('; ')}
              </p>
            ))}
          </details>
        ),
      }}
    />
  );
}

function Tumour({ tumour_type, mutational_burden: burden, variants }: Therapies): ReactNode {
  return (
    <Section title="Tumour">
      <Facts
        facts={{
          'Tumour type': tumour_type ? <TumourTypeMatch type={tumour_type} /> : <Unknown>not given</Unknown>,
          'Mutational burden': (
            <>
              {burden.status === 'assessed' ? `${burden.mutations_per_mb} mutations per Mb` : 'Not assessed'}.{' '}
              <small>{burden.method}</small>
            </>
          ),
          'Variants weighed':
            variants.length > 0 &&
            variants.map(({ name, tier, signed }) => (
              <div key={name}>
                {name} <ClassBadge name={tier} /> {!signed && <Badge>Not reviewed</Badge>}
              </div>
            )),
        }}
      />
    </Section>
  );
}

export function TherapiesTab({ scope }: { scope: Scope }): ReactNode {
  const judged = useApi<Therapies>(`${scope.path}/therapies`);
  return (
    <div className="page">
      <Loaded from={judged} className="loaded stack">
        {(answer) => {
          const clinical = answer.therapies.filter(({ level }) => level !== 'D');
          const weak = answer.therapies.filter(({ level }) => level === 'D');
          return (
            <>
              <Warnings warnings={answer.warnings} />
              <Tumour {...answer} />
              <Section title="Therapies">
                {clinical.length > 0 ? (
                  <TherapyTable therapies={clinical} />
                ) : (
                  <Empty title="None at levels A to C">
                    The installed sources link none of the tumour's variants to a therapy at these levels.
                  </Empty>
                )}
                {weak.length > 0 && (
                  <details>
                    <summary>
                      {weak.length} more with only case reports, preclinical work or studies of other tumours
                      (level D)
                    </summary>
                    <TherapyTable therapies={weak} />
                  </details>
                )}
              </Section>
            </>
          );
        }}
      </Loaded>
    </div>
  );
}

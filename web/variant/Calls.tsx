import type { ReactNode } from 'react';
import type { VariantDetail } from '../../api/variants/schemas.js';
import type { Variant } from '../../client/variants.js';
import { usePlace } from '../app/location.js';
import { count, decimal, words } from '../ui/format.js';
import { Facts, Section, Table } from '../ui/layout.js';
import { isCarrier, Zygosity } from '../variants/cells.js';

const MOST_CALLS = 24;

/** All of a family's calls or, of a cohort, that of the chosen sample and the first carriers. */
function useShownCalls({ genotypes }: Variant): [string, Variant['genotypes'][string]][] {
  const chosen = usePlace().query.sample;
  const calls = Object.entries(genotypes);
  if (calls.length <= MOST_CALLS) return calls;
  const carriers = calls.filter(([sample, call]) => sample !== chosen && isCarrier(call));
  return [...calls.filter(([sample]) => sample === chosen), ...carriers].slice(0, MOST_CALLS);
}

export function Calls({ variant }: { variant: Variant }): ReactNode {
  const shown = useShownCalls(variant);
  const all = Object.values(variant.genotypes);
  if (all.length === 0) return null;
  return (
    <Section title="Calls" aside={<span className="muted">QUAL {count(variant.qual)}</span>}>
      {all.length > MOST_CALLS && (
        <p>
          {count(all.filter(isCarrier).length)} of {count(all.length)} samples carry it. Up to {MOST_CALLS}{' '}
          are listed.
        </p>
      )}
      <Table
        rows={shown}
        numeric={['Ref, alt', 'Depth', 'Fraction', 'GQ']}
        columns={{
          Sample: ([sample]) => sample,
          Call: ([, call]) => (
            <>
              <Zygosity genotype={call} /> <span className="muted">{call.gt}</span>
              {call.phase_set !== null && <small>phase set {call.phase_set}</small>}
            </>
          ),
          'Ref, alt': ([, { ad }]) => ad?.map(count).join(', ') ?? count(null),
          Depth: ([, { dp }]) => count(dp),
          Fraction: ([, call]) => decimal(call.allele_fraction, 3),
          GQ: ([, { gq }]) => count(gq),
        }}
      />
      {variant.origin && <p>Origin: {words(variant.origin)}</p>}
    </Section>
  );
}

function fieldsText(fields: Record<string, string | true | null>): string {
  return Object.entries(fields)
    .map(([name, value]) => (value === true ? name : `${name}=${value ?? '.'}`))
    .join('; ');
}

export function RecordFields({ detail: { variant, record } }: { detail: VariantDetail }): ReactNode {
  const { CSQ, ...info } = record?.info ?? {};
  const formats = useShownCalls(variant).map(([sample]) => [
    `FORMAT of ${sample}`,
    fieldsText(record?.format[sample] ?? {}),
  ]);
  return (
    <details className="stack">
      <summary>The file's own fields</summary>
      {variant.extra && <Facts facts={variant.extra} />}
      {record && (
        <Facts
          facts={{
            ALT: record.alts.join(', '),
            FILTER: variant.filter,
            INFO: fieldsText(info),
            ...Object.fromEntries(formats),
            CSQ,
          }}
        />
      )}
    </details>
  );
}

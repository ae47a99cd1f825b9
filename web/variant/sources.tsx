import type { ReactNode } from 'react';
import type { VariantDetail } from '../../api/variants/schemas.js';
import type { Variant } from '../../client/variants.js';
import { Bar } from '../quality/plots.js';
import { Badge, Stars, Unknown } from '../ui/badges.js';
import { count, decimal, frequency, words } from '../ui/format.js';
import { Facts, Section, Table } from '../ui/layout.js';
import { ClinvarCell, CLINVAR_CLASSES, GnomadCell } from '../variants/cells.js';

type ClinvarRecord = NonNullable<VariantDetail['clinvar']>;

const ANCESTRIES: Record<string, string> = {
  afr: 'African, African American',
  ami: 'Amish',
  amr: 'Admixed American',
  asj: 'Ashkenazi Jewish',
  eas: 'East Asian',
  fin: 'Finnish',
  mid: 'Middle Eastern',
  nfe: 'European, not Finnish',
  sas: 'South Asian',
  oth: 'Other',
  remaining: 'Remaining',
};

export function Population({ detail: { gnomad, variant } }: { detail: VariantDetail }): ReactNode {
  if (!gnomad) return <Section title="gnomAD" aside={<GnomadCell variant={variant} />} />;
  const groups = [
    { ...gnomad, name: 'All' },
    ...gnomad.groups.toSorted((a, b) => (b.af ?? -1) - (a.af ?? -1)),
  ];
  const highest = Math.max(...groups.map(({ af }) => af ?? 0));
  return (
    <Section title="gnomAD" aside={<span className="muted">{gnomad.release}</span>}>
      {gnomad.filters.length > 0 && (
        <p className="notice caution">The site failed gnomAD's filters: {gnomad.filters.join(', ')}</p>
      )}
      <Table
        rows={groups}
        numeric={['Frequency', 'Alleles', 'Hom.']}
        columns={{
          Ancestry: ({ name }) => ANCESTRIES[name] ?? name,
          '': ({ af }) => af !== null && highest > 0 && <Bar share={af / highest} />,
          Frequency: ({ af }) => frequency(af),
          Alleles: ({ ac, an }) => `${count(ac)} / ${count(an)}`,
          'Hom.': ({ homozygotes }) => count(homozygotes),
        }}
      />
      <Facts
        facts={{ 'Filtering frequency (95%)': frequency(gnomad.faf95), Hemizygotes: gnomad.hemizygotes }}
      />
    </Section>
  );
}

function conditionNames(conditions: ClinvarRecord['conditions']): string {
  return conditions.map(({ name }) => name).join('; ');
}

function somaticVerdict(verdict: ClinvarRecord['oncogenicity']): ReactNode {
  if (!verdict) return null;
  return (
    <>
      {verdict.significance} <Stars stars={verdict.stars} /> {conditionNames(verdict.conditions)}
    </>
  );
}

export function Clinvar({ detail: { clinvar, variant } }: { detail: VariantDetail }): ReactNode {
  if (!clinvar) return <Section title="ClinVar" aside={<ClinvarCell variant={variant} />} />;
  const tone = variant.clinvar ? CLINVAR_CLASSES[variant.clinvar.classification][1] : undefined;
  return (
    <Section title="ClinVar" aside={<span className="muted">{clinvar.release}</span>}>
      <Facts
        facts={{
          Germline: clinvar.significance && (
            <>
              <Badge tone={tone}>{words(clinvar.significance)}</Badge> <Stars stars={clinvar.stars} />
            </>
          ),
          Review: clinvar.review_status && words(clinvar.review_status),
          Submissions: clinvar.conflicts
            .map(({ significance, submissions }) => `${significance} (${submissions})`)
            .join(', '),
          Conditions: conditionNames(clinvar.conditions),
          Oncogenicity: somaticVerdict(clinvar.oncogenicity),
          'Somatic impact': somaticVerdict(clinvar.somatic_impact),
          Record: [clinvar.variation_id, ...clinvar.rsids].filter(Boolean).join(', '),
        }}
      />
    </Section>
  );
}

function scoreWithReading(score: number | undefined, reading: string | null | undefined): ReactNode {
  if (score === undefined) return <Unknown>no score</Unknown>;
  return (
    <>
      {decimal(score, 3)} {reading && <Badge>{words(reading)}</Badge>}
    </>
  );
}

export function Scores({ variant: { pathogenicity, sift } }: { variant: Variant }): ReactNode {
  const { alphamissense, revel, spliceai } = pathogenicity ?? {};
  return (
    <Section title="Scores">
      <Facts
        facts={{
          AlphaMissense: scoreWithReading(alphamissense?.score, alphamissense?.acmg),
          REVEL: scoreWithReading(revel?.score, revel?.acmg),
          SpliceAI: scoreWithReading(spliceai?.score, spliceai?.acmg),
          SIFT: scoreWithReading(sift?.score, sift?.prediction),
        }}
      />
    </Section>
  );
}

import type { ReactNode } from 'react';
import type { GeneHit, StructuralVariant } from '../../genomics/structural/annotation.js';
import { Unknown } from '../ui/badges.js';
import {
  consequenceName,
  count,
  decimal,
  frequency,
  percent,
  regionName,
  UNKNOWN,
  words,
} from '../ui/format.js';
import { Facts, Section, Table } from '../ui/layout.js';
import { Frequency, RankBadge } from '../variants/cells.js';

export const RANK_METHODS = { acmg_clingen: 'ACMG/ClinGen points', varloom: "Varloom's own rule" };

/** The annotator caps its lists. `total` is the true count, or null where nothing was looked up. */
function Overlaps({
  title,
  total,
  items,
  children,
}: {
  title: string;
  total: number | null;
  items: string[];
  children?: ReactNode;
}): ReactNode {
  const shown = items.length < (total ?? 0) ? `${items.length} of ` : '';
  return (
    <Section
      title={title}
      aside={
        total === null ? (
          <Unknown />
        ) : (
          <span className="muted">{total === 0 ? 'none' : shown + count(total)}</span>
        )
      }
    >
      {items.map((item, index) => (
        <p key={index}>{item}</p>
      ))}
      {children}
    </Section>
  );
}

function dosageScores(hit: Pick<GeneHit, 'haploinsufficiency' | 'triplosensitivity'>): string {
  return `HI ${hit.haploinsufficiency ?? UNKNOWN}, TS ${hit.triplosensitivity ?? UNKNOWN}`;
}

function describeGene(gene: GeneHit): string {
  const effect = [consequenceName(gene.consequence), gene.location, gene.frame && words(gene.frame)]
    .filter(Boolean)
    .join(', ');
  const place = [
    gene.transcript,
    !gene.main_transcript && 'a minor isoform',
    gene.at === 'mate' && 'at the mate',
  ]
    .filter(Boolean)
    .join(', ');
  return `${gene.symbol} (${place}): ${effect}. ${dosageScores(gene)}, pLI ${decimal(gene.pli)}, LOEUF ${decimal(gene.loeuf)}`;
}

export function describeFusions({ fusions }: StructuralVariant): string {
  return fusions
    .map(
      (fusion) =>
        `${fusion.five_prime_gene}::${fusion.three_prime_gene} (${words(fusion.frame ?? 'frame unknown')})`,
    )
    .join('; ');
}

function overlapText(overlap: number | null): string {
  return overlap === null ? 'by breakpoints' : `${percent(overlap, 0)} overlap`;
}

export function RankReasons({ reasons }: Pick<StructuralVariant, 'reasons'>): ReactNode {
  return (
    <Table
      rows={reasons}
      numeric={['Points']}
      columns={{
        Section: ({ section }) => section,
        Reason: ({ text }) => text,
        Points: ({ points }) => (points === null ? <Unknown>not assessed</Unknown> : decimal(points)),
      }}
    />
  );
}

/** `children` follow the rank and its reasons. */
export function Structural({
  sv,
  chrom,
  allGenes,
  children,
}: {
  sv: StructuralVariant;
  chrom: string;
  /** Every gene's symbol, beyond those that the annotator describes. */
  allGenes: string[];
  children: ReactNode;
}): ReactNode {
  const range = (bounds: [number, number] | null): string | null => bounds && bounds.map(count).join(' to ');
  const matches = sv.population.map(
    ({ id, source, af, overlap, reliable }) =>
      `${id ?? words(source)} at ${frequency(af)}, ${overlapText(overlap)}${reliable ? '' : ', unreliable'}`,
  );
  return (
    <>
      <Section title="Structural variant" aside={<RankBadge rank={sv.rank} />}>
        <Facts
          facts={{
            Type: [sv.type, sv.subtype].filter(Boolean).join(':'),
            'Copy number': sv.copy_number,
            'Start within': range(sv.start_range),
            'End within': range(sv.end_range),
            Mate: sv.mate && `${sv.mate.chrom}:${count(sv.mate.pos)}`,
            Fusions: describeFusions(sv),
            'gnomAD SV': <Frequency af={sv.gnomad_af} status={sv.gnomad_status} />,
            DGV: <Frequency af={sv.dgv_af} status={sv.dgv_status} />,
            Matches: matches.join('; '),
            'Ranked by': `${RANK_METHODS[sv.rank_method]}: ${decimal(sv.score)}`,
          }}
        />
        <RankReasons reasons={sv.reasons} />
      </Section>
      {children}
      <Overlaps title="Genes" total={sv.gene_count} items={sv.genes.map(describeGene)}>
        {allGenes.length > sv.genes.length && (
          <details>
            <summary>All {count(allGenes.length)} genes</summary>
            {allGenes.toSorted().join(', ')}
          </details>
        )}
      </Overlaps>
      <Overlaps
        title="Dosage-sensitive regions"
        total={sv.dosage_region_count}
        items={sv.dosage_regions.map(
          (region) => `${region.name}: ${percent(region.overlap, 0)} of it. ${dosageScores(region)}`,
        )}
      />
      <Overlaps
        title="Similar variants in ClinVar"
        total={sv.clinvar_count}
        items={sv.clinvar.map(
          (match) =>
            `${words(match.significance)} (stars: ${count(match.stars)}), ${match.id ?? regionName({ chrom, ...match })}, ${overlapText(match.overlap)}`,
        )}
      />
      <Overlaps
        title="Regulatory elements"
        total={sv.regulatory_count}
        items={sv.regulatory.map((element) => `${words(element.type)} ${regionName({ chrom, ...element })}`)}
      />
    </>
  );
}

import type { ReactNode } from 'react';
import type { Variant } from '../../client/variants.js';
import type { LookupStatus, StructuralVariant } from '../../genomics/structural/annotation.js';
import { Badge, Stars, type Tone, Unknown } from '../ui/badges.js';
import {
  alleleName,
  consequenceName,
  count,
  frequency,
  plural,
  regionName,
  withoutAccession,
  words,
} from '../ui/format.js';

type OfVariant = { variant: Variant };
type Genotype = Variant['genotypes'][string];
export type ClinvarClass = NonNullable<Variant['clinvar']>['classification'];

export const CLINVAR_CLASSES: Record<ClinvarClass, [name: string, tone: Tone]> = {
  pathogenic: ['Pathogenic', 'danger'],
  pathogenic_or_likely: ['Pathogenic/Likely', 'danger'],
  likely_pathogenic: ['Likely pathogenic', 'danger'],
  conflicting: ['Conflicting', 'caution'],
  uncertain: ['Uncertain', 'caution'],
  likely_benign: ['Likely benign', 'good'],
  benign_or_likely: ['Benign/Likely', 'good'],
  benign: ['Benign', 'good'],
  other: ['Other', 'neutral'],
};

const MOST_GENES_LED_BY_ONE = 5;

const CLASS_OF_RANK: ClinvarClass[] = [
  'benign',
  'likely_benign',
  'uncertain',
  'likely_pathogenic',
  'pathogenic',
];

const ZYGOSITY_NAMES: Record<Genotype['zygosity'], string> = {
  heterozygous: 'het',
  homozygous: 'hom',
  haploid: 'haploid',
  half_call: 'half call',
  not_genotyped: 'no GT',
  reference: 'ref',
  other_allele: 'other allele',
  no_call: 'no call',
};

export function isCarrier({ zygosity }: Genotype): boolean {
  return zygosity !== 'reference' && zygosity !== 'other_allele' && zygosity !== 'no_call';
}

/** A long indel that is written in bases can be annotated both as a small and as a structural variant. */
export function isShownAsSmall({ sv, gnomad_status }: Variant): boolean {
  return sv === null || gnomad_status !== null;
}

/** Says "absent" only where the source was searched and lacks the allele. */
export function NotFound({ status }: { status: LookupStatus | null }): ReactNode {
  if (status === 'absent') return <span className="muted">absent</span>;
  return (
    <Unknown>{status === null ? 'not looked up' : status === 'found' ? 'unknown' : words(status)}</Unknown>
  );
}

export function Frequency({
  af,
  status,
}: {
  af: number | null | undefined;
  status: LookupStatus | null;
}): ReactNode {
  return af == null ? <NotFound status={status} /> : frequency(af);
}

export function GnomadCell({ variant: { gnomad, gnomad_status, sv } }: OfVariant): ReactNode {
  if (sv && !gnomad) {
    return (
      <>
        <Frequency af={sv.gnomad_af} status={sv.gnomad_status} />
        {sv.dgv_af !== null && <small>DGV {frequency(sv.dgv_af)}</small>}
      </>
    );
  }
  return (
    <>
      <Frequency af={gnomad?.af} status={gnomad_status} />
      {gnomad && gnomad.filters.length > 0 && <small title={gnomad.filters.join(', ')}>failed filters</small>}
    </>
  );
}

function SimilarRecords({ sv }: { sv: StructuralVariant }): ReactNode {
  if (sv.clinvar_count === null) return <Unknown />;
  if (sv.clinvar_count === 0) return <span className="muted">none similar</span>;
  const isPathogenic = sv.clinvar.some(({ significance }) => /^(likely.)?pathogenic/i.test(significance));
  return (
    <>
      {count(sv.clinvar_count)} similar
      {isPathogenic && (
        <small>
          <Badge tone="danger">{sv.clinvar_count > 1 && 'some '}pathogenic</Badge>
        </small>
      )}
    </>
  );
}

export function ClinvarCell({ variant: { clinvar, clinvar_status, sv } }: OfVariant): ReactNode {
  if (sv && !clinvar) return <SimilarRecords sv={sv} />;
  if (!clinvar) return <NotFound status={clinvar_status} />;
  const [name, tone] = CLINVAR_CLASSES[clinvar.classification];
  return (
    <>
      <Badge tone={tone} title={clinvar.significance ?? undefined}>
        {name}
      </Badge>
      <small>
        <Stars stars={clinvar.stars} />
      </small>
    </>
  );
}

export function RankBadge({ rank }: Pick<StructuralVariant, 'rank'>): ReactNode {
  const [name, tone] = CLINVAR_CLASSES[CLASS_OF_RANK[rank - 1]];
  return (
    <Badge tone={tone}>
      Rank {rank}: {name.toLowerCase()}
    </Badge>
  );
}

export function Consequence({ consequence, impact }: Pick<Variant, 'consequence' | 'impact'>): ReactNode {
  const terms = consequence?.map(consequenceName).join(', ');
  if (!terms) return <Unknown>not annotated</Unknown>;
  return (
    <span className="impact clipped" data-impact={impact} title={`${terms} (${impact} impact)`}>
      {terms}
    </span>
  );
}

export function ConsequenceCell({ variant }: OfVariant): ReactNode {
  const { sv, transcript, hgvsc, hgvsp, partner_hgvsc, not_annotated, joint_effects } = variant;
  // A bare c. name is read as one on the MANE transcript, which alone has a partner.
  const isoform = !sv && hgvsc !== null && partner_hgvsc === null && `on ${transcript}`;
  return (
    <>
      <Consequence {...variant} />
      <small className="clipped">
        {sv && <RankBadge rank={sv.rank} />}
        {joint_effects?.length ? <Badge tone="caution">shares a codon</Badge> : null}{' '}
        {hgvsp && withoutAccession(hgvsp)} {isoform}
        {not_annotated && words(not_annotated.code)}
      </small>
    </>
  );
}

/** Among many genes the first is seldom the cause, so none is named. */
function genesLabel({ genes, gene_count }: StructuralVariant): string {
  const total = gene_count ?? 0;
  if (total > MOST_GENES_LED_BY_ONE) return plural(total, 'gene');
  return total > 2 ? `${genes[0].symbol} +${total - 1} genes` : genes.map(({ symbol }) => symbol).join(', ');
}

/** Such as `BRCA1 DEL 81,000 bp`. */
export function svTitle(sv: StructuralVariant): string {
  return [genesLabel(sv), sv.type, sv.length !== null && `${count(sv.length)} bp`].filter(Boolean).join(' ');
}

/** Of a breakend, both ends. */
export function svPlace(chrom: string, { start, end, mate }: StructuralVariant): string {
  const place = start === end ? `${chrom}:${count(start)}` : regionName({ chrom, start, end });
  return mate && start === end ? `${place} to ${mate.chrom}:${count(mate.pos)}` : place;
}

/** A variant's short name, such as `BRCA1 c.68_69del`. */
export function titleOf(variant: Variant): string {
  const { gene, hgvsc, sv } = variant;
  if (sv) return svTitle(sv);
  return [gene, hgvsc && withoutAccession(hgvsc)].filter(Boolean).join(' ') || alleleName(variant);
}

export function placeOf(variant: Variant): string {
  return variant.sv ? svPlace(variant.chrom!, variant.sv) : alleleName(variant);
}

/** The reasons to doubt a call. */
export function CallFlags({ variant: { filter, low_confidence } }: OfVariant): ReactNode {
  return (
    <>
      {filter !== null && filter !== 'PASS' && (
        <Badge tone="caution" title={`FILTER: ${filter}`}>
          {filter}
        </Badge>
      )}
      {low_confidence && <Badge tone="caution">low confidence</Badge>}
    </>
  );
}

export function Zygosity({ genotype }: { genotype: Genotype }): ReactNode {
  const name = ZYGOSITY_NAMES[genotype.zygosity];
  if (genotype.zygosity === 'no_call') return <Unknown>{name}</Unknown>;
  return <span className={isCarrier(genotype) ? 'strong' : 'muted'}>{name}</span>;
}

export function GenotypeCell({ genotype }: { genotype: Genotype }): ReactNode {
  const { ad, dp } = genotype;
  const [referenceReads = null, altReads = null] = ad ?? [];
  const depth = dp ?? (referenceReads !== null && altReads !== null ? referenceReads + altReads : null);
  return (
    <>
      <Zygosity genotype={genotype} />
      {(altReads ?? depth) !== null && (
        <small title="Reads of this allele, of the depth">{`${altReads ?? '?'} of ${depth ?? '?'}`}</small>
      )}
    </>
  );
}

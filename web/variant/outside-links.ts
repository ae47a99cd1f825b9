import type { Variant } from '../../client/variants.js';
import type { Assembly } from '../../common/assembly.js';

const BASES_EACH_SIDE = 25;

const SITES = {
  GRCh38: {
    gnomad: 'gnomad_r4',
    gnomadSv: 'gnomad_sv_r4',
    ucsc: 'hg38',
    ucscMito: 'chrM',
    clinvar: 'chrpos38',
  },
  // The chrM of hg19 is another sequence than the rCRS, which UCSC has added as chrMT.
  GRCh37: {
    gnomad: 'gnomad_r2_1',
    gnomadSv: 'gnomad_sv_r2_1',
    ucsc: 'hg19',
    ucscMito: 'chrMT',
    clinvar: 'chrpos37',
  },
};

/** Pages about the variant, by the site's name. A link holds the variant's place and nothing of the patient. */
export function outsideLinks(
  assembly: Assembly,
  { chrom, pos, ref, alt, sv, clinvar }: Variant,
): Record<string, string> {
  const contig = /^(?:chr)?(\d\d?|X|Y|MT?)$/i.exec(chrom ?? '')?.[1].toUpperCase();
  if (!contig || pos === null) return {};
  const sites = SITES[assembly];
  const isMito = contig.startsWith('M');
  const { start, end } = sv ?? { start: pos, end: pos + (ref?.length ?? 1) - 1 };
  const isAllele = !sv && /^[ACGT]+-[ACGT]+$/i.test(`${ref}-${alt}`);
  const gnomadPage = isAllele
    ? `variant/${isMito ? 'M' : contig}-${pos}-${ref}-${alt}`
    : `region/${isMito ? 'M' : contig}-${start}-${end}`;
  const clinvarPage = clinvar?.variation_id
    ? `variation/${encodeURIComponent(clinvar.variation_id)}/`
    : `?${new URLSearchParams({ term: `${isMito ? 'MT' : contig}[chr] AND ${start}:${end}[${sites.clinvar}]` })}`;
  const ucscContig = isMito ? sites.ucscMito : `chr${contig}`;
  const ucscQuery = new URLSearchParams({
    db: sites.ucsc,
    position: `${ucscContig}:${Math.max(1, start - BASES_EACH_SIDE)}-${end + BASES_EACH_SIDE}`,
    highlight: `${sites.ucsc}.${ucscContig}:${start}-${end}`,
  });
  const dataset = isMito ? SITES.GRCh38.gnomad : sv ? sites.gnomadSv : sites.gnomad;
  return {
    ClinVar: `https://www.ncbi.nlm.nih.gov/clinvar/${clinvarPage}`,
    gnomAD: `https://gnomad.broadinstitute.org/${gnomadPage}?dataset=${dataset}`,
    UCSC: `https://genome.ucsc.edu/cgi-bin/hgTracks?${ucscQuery}`,
  };
}

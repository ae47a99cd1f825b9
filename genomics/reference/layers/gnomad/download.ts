import { CHROMOSOMES } from '../../assemblies.js';
import type { SourcePlan } from '../../install/plan.js';
import { byRange, type Download, GNOMAD, type Scope, whole } from '../../providers/download.js';

/** The REVEL and SpliceAI scores within gnomAD's files are not free for commercial use. */
const SCORES = 'gnomad_scores';
const SCORE_FIELDS = ['revel_max', 'spliceai_ds_max'];

const MITOCHONDRION = `${GNOMAD}/release/3.1/vcf/genomes/gnomad.genomes.v3.1.sites.chrM.vcf.bgz`;

export const download: Download = {
  licence: `CC0; ${SCORES} is for non-commercial use`,
  keptShare: 0.05,
  bytesPerSecond: 30e6,
  extras: {
    [SCORES]: ({ assembly, extent }) =>
      assembly === 'GRCh38' && extent !== 'genome'
        ? null
        : `only the exome files of gnomAD 4 hold these scores, and this profile does not read them. Use --with ${assembly === 'GRCh38' ? 'revel,spliceai' : 'revel'}`,
  },
  sources: (scope) =>
    CHROMOSOMES[scope.assembly]
      .flatMap(({ name }) => sourcesOf(name, scope))
      .map((source) => ({
        ...source,
        withheldFields: scope.added.includes(SCORES) ? [] : SCORE_FIELDS,
        streamed: true,
      })),
};

function sourcesOf(chromosome: string, { assembly, extent, coding }: Scope): SourcePlan[] {
  if (chromosome === 'MT') return [{ location: MITOCHONDRION, separable: true }];
  // The joint files count the exomes too.
  if (assembly === 'GRCh38' && extent === 'genome')
    return whole(`${GNOMAD}/release/4.1/vcf/joint/gnomad.joint.v4.1.sites.chr${chromosome}.vcf.bgz`);

  const exomes =
    assembly === 'GRCh38'
      ? `${GNOMAD}/release/4.1.1/vcf/exomes/gnomad.exomes.v4.1.1.sites.chr${chromosome}.vcf.bgz`
      : `${GNOMAD}/release/2.1.1/vcf/exomes/gnomad.exomes.r2.1.1.sites.${chromosome}.vcf.bgz`;
  const genomes = `${GNOMAD}/release/2.1.1/vcf/genomes/gnomad.genomes.r2.1.1.sites.${chromosome}.vcf.bgz`;
  const targets = coding.filter(({ chrom }) => chrom === chromosome);
  return [
    ...(targets.length === 0 ? [] : [{ ...byRange(exomes, targets), coversArePresumed: true }]),
    ...(extent === 'genome' && chromosome !== 'Y' ? whole(genomes) : []),
  ];
}

import { byRange, type Download, ENSEMBL } from '../../providers/download.js';

const MANE_SNVS = `${ENSEMBL}/data_files/homo_sapiens/GRCh38/variation_plugins/spliceai_scores.masked.snv.ensembl_mane_v1.4.grch38.vcf.gz`;

export const download: Download = {
  licence: 'non-commercial use',
  profiles: [],
  keptShare: 0.3,
  sources: ({ assembly, loci }) => (assembly === 'GRCh38' ? [byRange(MANE_SNVS, loci)] : []),
};

import { BEYOND_PANELS, type Download, GNOMAD, whole } from '../../providers/download.js';

const FILES = {
  GRCh38: [
    `${GNOMAD}/release/4.1/genome_sv/gnomad.v4.1.sv.sites.vcf.gz`,
    `${GNOMAD}/release/4.1/exome_cnv/gnomad.v4.1.cnv.all.vcf.gz`,
  ],
  GRCh37: [`${GNOMAD}/papers/2019-sv/gnomad_v2.1_sv.sites.vcf.gz`],
};

export const download: Download = {
  licence: 'CC0',
  profiles: BEYOND_PANELS,
  keptShare: 0.1,
  sources: ({ assembly }) => whole(...FILES[assembly]),
};

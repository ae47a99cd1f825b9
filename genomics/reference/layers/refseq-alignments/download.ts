import { type Download, NCBI, whole } from '../../providers/download.js';

const RELEASE = `${NCBI}/refseq/H_sapiens/annotation/annotation_releases/GCF_000001405.40-RS_2024_08`;

export const download: Download = {
  licence: 'Public domain',
  keptShare: 0.1,
  // GRCh37's gene models are NCBI's own file, which has the alignments in it.
  sources: ({ assembly }) =>
    assembly === 'GRCh38' ? whole(`${RELEASE}/GCF_000001405.40_GRCh38.p14_genomic.gff.gz`) : [],
};

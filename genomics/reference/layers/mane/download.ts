import { type Download, NCBI, whole } from '../../providers/download.js';

export const MANE_FILES = `${NCBI}/refseq/MANE/MANE_human/release_1.5/MANE.GRCh38.v1.5`;

export const download: Download = {
  licence: 'public domain',
  sources: () => whole(`${MANE_FILES}.summary.txt.gz`),
};

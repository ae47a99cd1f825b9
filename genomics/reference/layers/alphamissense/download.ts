import { type Download, within } from '../../providers/download.js';

export const download: Download = {
  licence: 'CC BY 4.0',
  sources: ({ assembly, loci }) => [
    within(
      `https://storage.googleapis.com/dm_alphamissense/AlphaMissense_${assembly === 'GRCh38' ? 'hg38' : 'hg19'}.tsv.gz`,
      loci,
    ),
  ],
};

import { BEYOND_PANELS, type Download, within } from '../../providers/download.js';

export const download: Download = {
  licence: 'CC BY 4.0',
  profiles: BEYOND_PANELS,
  sources: ({ assembly, loci }) => [
    within(
      `https://storage.googleapis.com/dm_alphamissense/AlphaMissense_${assembly === 'GRCh38' ? 'hg38' : 'hg19'}.tsv.gz`,
      loci,
    ),
  ],
};

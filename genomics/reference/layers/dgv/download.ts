import { BEYOND_PANELS, type Download, whole } from '../../providers/download.js';

export const download: Download = {
  licence: 'free to use, with no formal licence',
  profiles: BEYOND_PANELS,
  sources: ({ assembly }) =>
    whole(
      `https://dgv.tcag.ca/dgv/docs/${assembly}_${assembly === 'GRCh38' ? 'hg38' : 'hg19'}_variants_2025-12-01.txt`,
    ),
};

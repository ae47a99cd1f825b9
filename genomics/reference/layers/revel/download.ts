import { type Download, within } from '../../providers/download.js';

export const download: Download = {
  licence: 'non-commercial use',
  profiles: [],
  keptShare: 0.3,
  sources: ({ loci }) => [
    within('https://zenodo.org/records/7072866/files/revel-v1.3_all_chromosomes.zip', loci),
  ],
};

import { type Download, whole } from '../../providers/download.js';

export const download: Download = {
  licence: 'CC0',
  sources: () => whole('https://search.clinicalgenome.org/kb/gene-validity/download'),
};

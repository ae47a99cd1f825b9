import { type Download, whole } from '../../providers/download.js';

export const download: Download = {
  licence: 'CC0',
  sources: () =>
    whole('https://storage.googleapis.com/public-download-files/hgnc/tsv/tsv/hgnc_complete_set.txt'),
};

import { type Download, whole } from '../../providers/download.js';

export const download: Download = {
  licence: 'Free to download; cite Yeo and Burge 2004',
  sources: () => whole('http://hollywood.mit.edu/burgelab/maxent/download/fordownload.tar.gz'),
};

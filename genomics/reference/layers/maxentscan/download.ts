import { type Download, whole } from '../../providers/download.js';

export const download: Download = {
  licence: 'Free to download; cite Yeo and Burge 2004',
  // The authors' own site has no HTTPS, so the tables come from a public copy.
  sources: () => whole('https://github.com/esebesty/maxentscan/archive/HEAD.tar.gz'),
};

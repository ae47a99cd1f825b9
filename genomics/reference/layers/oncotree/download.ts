import { type Download, whole } from '../../providers/download.js';

export const download: Download = {
  licence: 'CC BY 4.0',
  sources: () =>
    whole('https://raw.githubusercontent.com/cBioPortal/oncotree/master/trees/oncotree_2025_10_03.json'),
};

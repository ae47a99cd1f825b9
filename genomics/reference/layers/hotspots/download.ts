import { type Download, whole } from '../../providers/download.js';

/** The site's other copy of the same table is an Excel workbook. */
export const download: Download = {
  licence: 'ODbL',
  sources: () => whole('https://www.cancerhotspots.org/api/hotspots/single'),
};

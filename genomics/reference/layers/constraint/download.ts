import { type Download, GNOMAD, whole } from '../../providers/download.js';

const BY_TRANSCRIPT = `${GNOMAD}/release/4.1.1/constraint/gnomad.v4.1.1.constraint_metrics.tsv.bgz`;
const BY_GENE = `${GNOMAD}/release/2.1.1/constraint/gnomad.v2.1.1.lof_metrics.by_gene.txt.bgz`;

export const download: Download = {
  licence: 'CC0',
  sources: ({ extent }) => (extent === 'panel' ? whole(BY_GENE) : whole(BY_TRANSCRIPT, BY_GENE)),
};

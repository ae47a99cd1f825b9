import { type Download, ENSEMBL, whole } from '../../providers/download.js';

const FEATURES = `${ENSEMBL}/release-115/regulation/homo_sapiens/GRCh38/annotation/Homo_sapiens.GRCh38.regulatory_features.v115.gff3.gz`;

export const download: Download = {
  licence: 'Ensembl: no restrictions',
  sources: ({ assembly }) => (assembly === 'GRCh38' ? whole(FEATURES) : []),
};

import { BEYOND_PANELS, type Download, ENSEMBL, whole } from '../../providers/download.js';

const DUMP = {
  GRCh38: `${ENSEMBL}/release-115/mysql/homo_sapiens_variation_115_38`,
  GRCh37: `${ENSEMBL}/grch37/release-116/mysql/homo_sapiens_variation_116_37`,
};
const TABLES = ['attrib', 'translation_md5', 'protein_function_predictions'];

export const download: Download = {
  licence: 'Ensembl: no restrictions',
  profiles: BEYOND_PANELS,
  keptShare: 0.3,
  sources: ({ assembly }) => whole(...TABLES.map((table) => `${DUMP[assembly]}/${table}.txt.gz`)),
};

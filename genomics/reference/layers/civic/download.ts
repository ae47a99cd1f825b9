import { type Download, whole } from '../../providers/download.js';

const TABLES = ['ClinicalEvidence', 'Variant', 'MolecularProfile', 'Assertion'];

export const download: Download = {
  licence: 'CC0',
  sources: () =>
    whole(...TABLES.map((table) => `https://civicdb.org/downloads/nightly/nightly-${table}Summaries.tsv`)),
};

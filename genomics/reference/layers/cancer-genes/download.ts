import { type Download, whole } from '../../providers/download.js';

/** IntOGen's own download is an archive of several tables, so its release of 2020 comes from geneOncoX's copy. */
const INTOGEN =
  'https://raw.githubusercontent.com/sigven/geneOncoX/d39f47fb801da60fb7405b0393fd0b411000a5ee/data-raw/intogen/Compendium_Cancer_Genes.tsv';
const CANCERMINE = 'https://zenodo.org/records/7689627/files/cancermine_collated.tsv';

export const download: Download = { licence: 'CC0', sources: () => whole(INTOGEN, CANCERMINE) };

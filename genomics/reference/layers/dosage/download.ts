import { type Download, whole } from '../../providers/download.js';

export const download: Download = {
  licence: 'CC0',
  sources: ({ assembly }) =>
    whole(
      ...['gene', 'region'].map(
        (kind) => `https://ftp.clinicalgenome.org/ClinGen_${kind}_curation_list_${assembly}.tsv`,
      ),
    ),
};

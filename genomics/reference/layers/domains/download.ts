import { type Download, whole } from '../../providers/download.js';

const QUERY = new URLSearchParams({
  format: 'tsv',
  query: 'organism_id:9606 AND reviewed:true',
  fields: 'accession,xref_mane-select,length,ft_domain,ft_dna_bind,ft_zn_fing',
});

export const download: Download = {
  licence: 'CC BY 4.0',
  sources: () => whole(`https://rest.uniprot.org/uniprotkb/stream?${QUERY}`),
};

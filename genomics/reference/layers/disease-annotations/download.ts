import { type Download, whole } from '../../providers/download.js';
import { download as ontology, HPO_FILES } from '../hpo/download.js';

export const download: Download = {
  licence: ontology.licence,
  sources: () => whole(`${HPO_FILES}/phenotype.hpoa`, `${HPO_FILES}/genes_to_disease.txt`),
};

import { type Download, whole } from '../../providers/download.js';

/** The bundle records the release that the ontology's header states. */
export const HPO_FILES = 'https://github.com/obophenotype/human-phenotype-ontology/releases/latest/download';

export const download: Download = {
  licence: 'HPO licence: cite it, and do not alter it',
  sources: () => whole(`${HPO_FILES}/hp.obo`, `${HPO_FILES}/genes_to_phenotype.txt`),
};

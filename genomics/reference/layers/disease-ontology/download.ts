import { type Download, whole } from '../../providers/download.js';

export const download: Download = {
  licence: 'CC0',
  sources: () =>
    whole(
      'https://raw.githubusercontent.com/DiseaseOntology/HumanDiseaseOntology/main/src/ontology/doid.obo',
    ),
};

import { type OntologyTerm, readObo } from '../../../phenotype/obo.js';
import { Ontology, type StoredOntology, storedOntology } from '../../../phenotype/ontology.js';
import { JsonFile } from '../../json-file.js';
import type { Layer, SourceReport } from '../../layer.js';
import { download } from './download.js';

export interface DiseaseOntologyReader {
  ontology(): Ontology;
}

const ONTOLOGY = new JsonFile<StoredOntology>('ontology.json');

/** The Human Disease Ontology, from `doid.obo`: the hierarchy that CIViC names its diseases in. */
export const diseaseOntologyLayer: Layer<DiseaseOntologyReader> = {
  name: 'disease_ontology',
  version: 1,
  download,
  async build({ sources, directory }) {
    const byId = new Map<string, OntologyTerm>();
    const reports: SourceReport[] = [];
    for (const source of sources) {
      const { release, terms } = await readObo(source, 'DOID');
      for (const term of terms) if (!byId.has(term.id)) byId.set(term.id, term);
      reports.push({ release, records: terms.length });
    }
    await ONTOLOGY.write(directory, storedOntology([...byId.values()]));
    return reports;
  },
  open: ({ directory }) => ({ ontology: ONTOLOGY.lazily(directory, (stored) => new Ontology(stored)) }),
};

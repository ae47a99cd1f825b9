import type { Layer } from '../layer.js';
import { alphamissenseLayer } from '../layers/alphamissense/index.js';
import { cancerGenesLayer } from '../layers/cancer-genes/index.js';
import { chainLayer } from '../layers/chain/index.js';
import { civicLayer } from '../layers/civic/index.js';
import { clinvarLayer } from '../layers/clinvar/index.js';
import { clinvarSvLayer } from '../layers/clinvar-sv/index.js';
import { constraintLayer } from '../layers/constraint/index.js';
import { dbsnpLayer } from '../layers/dbsnp/index.js';
import { dgvLayer } from '../layers/dgv/index.js';
import { diseaseAnnotationsLayer } from '../layers/disease-annotations/index.js';
import { diseaseOntologyLayer } from '../layers/disease-ontology/index.js';
import { domainsLayer } from '../layers/domains/index.js';
import { dosageLayer } from '../layers/dosage/index.js';
import { functionalLayer } from '../layers/functional/index.js';
import { geneRulesLayer } from '../layers/gene-rules/index.js';
import { geneValidityLayer } from '../layers/gene-validity/index.js';
import { genesLayer } from '../layers/genes/index.js';
import { gnomadLayer } from '../layers/gnomad/index.js';
import { gnomadSvLayer } from '../layers/gnomad-sv/index.js';
import { hotspotsLayer } from '../layers/hotspots/index.js';
import { hpoLayer } from '../layers/hpo/index.js';
import { maneLayer } from '../layers/mane/index.js';
import { maxentscanLayer } from '../layers/maxentscan/index.js';
import { refseqAlignmentsLayer } from '../layers/refseq-alignments/index.js';
import { oncotreeLayer } from '../layers/oncotree/index.js';
import { regulatoryLayer } from '../layers/regulatory/index.js';
import { revelLayer } from '../layers/revel/index.js';
import { siftLayer } from '../layers/sift/index.js';
import { spliceaiLayer } from '../layers/spliceai/index.js';
import { transcriptsLayer } from '../layers/transcripts/index.js';

export function layerNamed(name: string): Layer<unknown> | undefined {
  return LAYERS.find((layer) => layer.name === name);
}

/** Every layer but the genome, in the order of building: one may read those before it. */
export const LAYERS: readonly Layer<unknown>[] = [
  genesLayer,
  maneLayer,
  refseqAlignmentsLayer,
  transcriptsLayer,
  siftLayer,
  clinvarLayer,
  gnomadLayer,
  dbsnpLayer,
  alphamissenseLayer,
  revelLayer,
  spliceaiLayer,
  constraintLayer,
  dosageLayer,
  gnomadSvLayer,
  dgvLayer,
  clinvarSvLayer,
  regulatoryLayer,
  chainLayer,
  hpoLayer,
  diseaseAnnotationsLayer,
  geneValidityLayer,
  domainsLayer,
  functionalLayer,
  maxentscanLayer,
  civicLayer,
  hotspotsLayer,
  geneRulesLayer,
  diseaseOntologyLayer,
  oncotreeLayer,
  cancerGenesLayer,
];

import type { Bundle } from '../../reference/bundle.js';
import {
  cancerGenesLayer,
  type RoleCounts,
  type RoleSupport,
} from '../../reference/layers/cancer-genes/index.js';
import { civicLayer } from '../../reference/layers/civic/index.js';
import type { CivicGene } from '../../reference/layers/civic/types.js';
import { dosageLayer } from '../../reference/layers/dosage/index.js';
import { AUTOSOMAL_RECESSIVE, SUFFICIENT_EVIDENCE } from '../../reference/layers/dosage/types.js';
import { plural } from '../wording.js';
import type { GeneRole } from './types.js';

const MIN_COHORTS = 2;
/** Text mining is noisy, so papers count only when there are many and they are a fair share of the gene's. */
const MIN_PAPERS = 10;
const MIN_PAPER_SHARE = 0.4;

function isSupported({ cohorts, papers }: RoleSupport, other: RoleSupport): boolean {
  return (
    cohorts >= MIN_COHORTS || (papers >= MIN_PAPERS && papers >= MIN_PAPER_SHARE * (papers + other.papers))
  );
}

function describeCounts({ oncogene, suppressor }: RoleCounts): string {
  const support = ({ cohorts, papers }: RoleSupport) =>
    `${plural(cohorts, 'cohort')} and ${plural(papers, 'paper')}`;
  return `It is an oncogene in ${support(oncogene)}, and a tumour suppressor in ${support(suppressor)}.`;
}

/** CIViC has clinical evidence on the gene's loss, or on any mutation of a gene whose loss causes disease. */
function isLostInCivic({ profiles, onlyActivated }: CivicGene, isLostInDisease: boolean): boolean {
  const kinds = profiles.flatMap(({ patterns }) =>
    patterns.map((each) => (each.kind === 'gene' ? each.effect : each.kind)),
  );
  return (
    !onlyActivated &&
    (kinds.includes('loss') || (isLostInDisease && (kinds.includes('any') || kinds.includes('deletion'))))
  );
}

export function geneRole(bundle: Bundle, gene: string): GeneRole {
  const counts = bundle.layer(cancerGenesLayer)?.gene(gene);
  const civic = bundle.layer(civicLayer)?.gene(gene);
  const dosage = bundle.layer(dosageLayer)?.gene(gene)?.haploinsufficiency;
  const isLost =
    !!civic && isLostInCivic(civic, dosage === SUFFICIENT_EVIDENCE || dosage === AUTOSOMAL_RECESSIVE);
  const byCounts = counts && {
    oncogene: isSupported(counts.oncogene, counts.suppressor),
    suppressor: isSupported(counts.suppressor, counts.oncogene),
  };
  const facts = [
    counts && describeCounts(counts),
    civic?.onlyActivated && 'CIViC describes it only as activated.',
    isLost && 'CIViC has evidence on its loss.',
  ].filter(Boolean);
  const layers = ['cancer_genes', 'civic'].flatMap((layer) => bundle.release(layer) ?? []);
  return {
    oncogene: !!byCounts?.oncogene || !!civic?.onlyActivated,
    // One paper on the loss of a well-known oncogene does not make it a suppressor.
    suppressor: !!byCounts?.suppressor || (isLost && !byCounts?.oncogene),
    item:
      layers.length === 0
        ? null
        : {
            id: 'gene_role',
            source: counts ? 'IntOGen, CancerMine and CIViC' : 'CIViC',
            release: layers.join(', '),
            summary:
              facts.length > 0 ? facts.join(' ') : 'The installed sources give the gene no role in cancer.',
          },
  };
}

import { Problem } from '../../../../common/problem.js';
import { tableRows } from '../../../formats/text/rows.js';
import { JsonFile } from '../../json-file.js';
import type { Layer, SourceReport } from '../../layer.js';
import { download } from './download.js';

/** How often a gene was found in one role. */
export interface RoleSupport {
  /** IntOGen's cohorts in which it is a driver of this kind. */
  cohorts: number;
  /** The papers in which CancerMine found it called so. */
  papers: number;
}

export type RoleCounts = Record<'oncogene' | 'suppressor', RoleSupport>;

export interface CancerGenesReader {
  gene(symbol: string): RoleCounts | null;
}

const ROLES: Partial<Record<string, keyof RoleCounts>> = {
  Act: 'oncogene',
  LoF: 'suppressor',
  Oncogene: 'oncogene',
  Tumor_Suppressor: 'suppressor',
};

const GENES = new JsonFile<[string, RoleCounts][]>('cancer-genes.json');

/** Oncogenes and tumour suppressors, from IntOGen's compendium and CancerMine's collated table. */
export const cancerGenesLayer: Layer<CancerGenesReader> = {
  name: 'cancer_genes',
  version: 1,
  download,
  async build({ sources, directory }) {
    const genes = new Map<string, RoleCounts>();
    const reports: SourceReport[] = [];
    for (const source of sources) {
      let records = 0;
      for await (const row of tableRows(source, { required: [] })) {
        const [gene, role] = [row.SYMBOL ?? row.gene_normalized, ROLES[row.ROLE ?? row.role]];
        if (!gene || !role) continue;
        const counts = genes.get(gene) ?? {
          oncogene: { cohorts: 0, papers: 0 },
          suppressor: { cohorts: 0, papers: 0 },
        };
        if ('SYMBOL' in row) counts[role].cohorts++;
        else counts[role].papers += Number(row.citation_count);
        genes.set(gene, counts);
        records++;
      }
      if (records === 0) {
        throw new Problem(
          'invalid_reference_source',
          `${source.name} is neither IntOGen's Compendium_Cancer_Genes.tsv nor cancermine_collated.tsv.`,
        );
      }
      reports.push({ release: null, records });
    }
    await GENES.write(directory, [...genes]);
    return reports;
  },
  open({ directory }) {
    const genes = GENES.lazily(directory, (entries) => new Map(entries));
    return { gene: (symbol) => genes().get(symbol) ?? null };
  },
};

import { Problem } from '../../../../common/problem.js';
import { tableRows } from '../../../formats/text/rows.js';
import { type Allele, normalizeAllele } from '../../allele.js';
import type { Genome } from '../../genome.js';
import { JsonFile } from '../../json-file.js';
import type { BuildContext, Layer, Source, SourceReport } from '../../layer.js';
import { download } from './download.js';
import { RuleRow } from './rows.js';
import type { CriticalRegion, GeneRulesReader, PanelRules } from './types.js';

const GENE_RULES = new JsonFile<{
  rules: [gene: string, PanelRules][];
  regions: [gene: string, CriticalRegion[]][];
  exceptions: string[];
}>('gene-rules.json');

function keyOf({ contig, pos, ref, alt }: Allele): string {
  return `${contig.name}:${pos}:${ref}:${alt}`;
}

/** The key of a `ba1_exception` cell, `chrom-pos-ref-alt`, or null where the genome lacks its contig. */
function exceptionKey(cell: string, genome: Genome, source: Source): string | null {
  const parts = /^(.+)-(\d+)-([ACGT]+)-([ACGT]+)$/.exec(cell.trim());
  if (!parts) {
    throw new Problem(
      'invalid_reference_source',
      `${source.name}: ba1_exception "${cell}" must be chrom-pos-ref-alt.`,
    );
  }
  const contig = genome.contig(parts[1]);
  return (
    contig && keyOf(normalizeAllele(genome, { contig, pos: Number(parts[2]), ref: parts[3], alt: parts[4] }))
  );
}

async function build({ sources, directory, genome }: BuildContext): Promise<SourceReport[]> {
  const rules = new Map<string, PanelRules>();
  const cellsByGene = new Map<string, Record<string, string>>();
  const regions = new Map<string, CriticalRegion[]>();
  const exceptions: string[] = [];
  const reports: SourceReport[] = [];
  for (const source of sources) {
    const settledEarlier = new Set(regions.keys());
    let records = 0;
    for await (const cells of tableRows(source, { required: ['gene_symbol'] })) {
      const gene = cells.gene_symbol.trim();
      const row = new RuleRow(cells, source.name);
      records++;
      if ('ba1_exception' in cells) {
        const key = exceptionKey(cells.ba1_exception, genome, source);
        if (key) exceptions.push(key);
      } else if ('strength' in cells) {
        const region = row.criticalRegion();
        if (!settledEarlier.has(gene))
          regions.set(gene, [...(regions.get(gene) ?? []), ...(region ? [region] : [])]);
      } else {
        // The earlier table wins, but a fuller copy of the same specification adds the columns that it lacks.
        const earlier = cellsByGene.get(gene);
        if (earlier && !(earlier.cspec_url && earlier.cspec_url === cells.cspec_url)) continue;
        cellsByGene.set(gene, { ...cells, ...earlier });
        rules.set(gene, new RuleRow(cellsByGene.get(gene)!, source.name).rules());
      }
    }
    reports.push({ release: null, records });
  }
  await GENE_RULES.write(directory, { rules: [...rules], regions: [...regions], exceptions });
  return reports;
}

/** Expert panels' thresholds, their PM1 regions, and a lab's BA1 exceptions: three tables, told apart by their columns. */
export const geneRulesLayer: Layer<GeneRulesReader> = {
  name: 'gene_rules',
  version: 2,
  oldestVersion: 1,
  download,
  build,
  open({ directory }) {
    const tables = GENE_RULES.lazily(directory, ({ rules, regions, exceptions }) => ({
      rules: new Map(rules),
      regions: new Map(regions),
      exceptions: new Set(exceptions),
    }));
    return {
      rules: (gene) => tables().rules.get(gene) ?? null,
      criticalRegions: (gene) => tables().regions.get(gene) ?? null,
      isFrequencyException: (allele) => tables().exceptions.has(keyOf(allele)),
    };
  },
};

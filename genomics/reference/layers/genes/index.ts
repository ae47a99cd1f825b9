import { join } from 'node:path';
import { withoutVersion } from '../../../consequence/transcript.js';
import { tableRows } from '../../../formats/text/rows.js';
import type { Layer, SourceReport } from '../../layer.js';
import { download } from './download.js';
import { NameIndex, NameIndexWriter } from './name-index.js';
import type { Gene, GenesReader } from './types.js';

export type { Gene, GenesReader };

const GENES_FILE = 'genes.bin';
/** Former symbols and aliases, which lead to approved symbols. */
const OTHER_NAMES_FILE = 'other-names.bin';

/** HGNC's table of approved symbols. */
export const genesLayer: Layer<GenesReader> = {
  name: 'genes',
  version: 1,
  download,

  async build({ sources, directory }) {
    const genes = new NameIndexWriter<Gene>();
    const otherNames = new NameIndexWriter<string>();
    const seen = new Set<string>();
    const reports: SourceReport[] = [];
    for (const source of sources) {
      let [records, newest] = [0, ''];
      for await (const row of tableRows(source, { required: ['hgnc_id', 'symbol'] })) {
        if (row.date_modified > newest) newest = row.date_modified;
        const gene = geneOf(row);
        const identity = gene.hgncId ?? gene.symbol;
        if (gene.symbol === '' || /withdrawn/i.test(row.status ?? '') || seen.has(identity)) continue;
        seen.add(identity);
        genes.add([gene.symbol, gene.hgncId, gene.ensemblId, gene.entrezId], gene);
        otherNames.add([...gene.previousSymbols, ...gene.aliases], identity);
        records++;
      }
      reports.push({ release: newest || null, records });
    }
    genes.write(join(directory, GENES_FILE));
    otherNames.write(join(directory, OTHER_NAMES_FILE));
    return reports;
  },

  open({ directory }) {
    const genes = new NameIndex<Gene>(join(directory, GENES_FILE));
    const otherNames = new NameIndex<string>(join(directory, OTHER_NAMES_FILE));
    const get = (name: string): Gene | null =>
      genes.get(/^ENSG/i.test(name) ? withoutVersion(name) : name)[0] ?? null;
    return {
      get,
      search(name) {
        const approved = get(name);
        if (approved) return [approved];
        const candidates = otherNames.get(name).flatMap((identity) => get(identity) ?? []);
        const renamed = candidates.filter((gene) =>
          gene.previousSymbols.some((symbol) => symbol.toUpperCase() === name.toUpperCase()),
        );
        return renamed.length > 0 ? renamed : candidates;
      },
    };
  },
};

function geneOf(row: Record<string, string | undefined>): Gene {
  const text = (cell = ''): string | null => cell.replace(/^"|"$/g, '').trim() || null;
  const list = (cell?: string): string[] => text(cell)?.split('|') ?? [];
  return {
    hgncId: text(row.hgnc_id),
    symbol: text(row.symbol) ?? '',
    name: text(row.name),
    previousSymbols: list(row.prev_symbol),
    aliases: list(row.alias_symbol ?? row.synonyms),
    entrezId: text(row.entrez_id),
    ensemblId: text(row.ensembl_gene_id ?? row.ensembl_id),
  };
}

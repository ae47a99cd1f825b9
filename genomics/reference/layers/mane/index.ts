import { join } from 'node:path';
import { type ManeStatus, withoutVersion } from '../../../consequence/transcript.js';
import { tableRows } from '../../../formats/text/rows.js';
import type { Layer, SourceReport } from '../../layer.js';
import { NameIndex, NameIndexWriter } from '../genes/name-index.js';
import { download } from './download.js';

/** A RefSeq and an Ensembl transcript that are identical. */
export interface ManePair {
  status: ManeStatus;
  symbol: string;
  hgncId: string | null;
  refseq: { id: string; proteinId: string | null };
  ensembl: { id: string; proteinId: string | null };
}

export interface ManeReader {
  /** By either transcript accession, whatever its version. */
  byAccession(accession: string): ManePair | null;
  /** By symbol or HGNC id. */
  byGene(gene: string): readonly ManePair[];
}

const PAIRS_FILE = 'pairs.bin';

/** NCBI's MANE summary table. */
export const maneLayer: Layer<ManeReader> = {
  name: 'mane',
  version: 1,
  download,

  async build({ sources, directory }) {
    const pairs = new NameIndexWriter<ManePair>();
    const seen = new Set<string>();
    const reports: SourceReport[] = [];
    for (const source of sources) {
      let records = 0;
      const required = ['symbol', 'RefSeq_nuc', 'Ensembl_nuc', 'MANE_status'];
      for await (const row of tableRows(source, { required })) {
        const accessions = [row.RefSeq_nuc, row.Ensembl_nuc].map(withoutVersion);
        if (seen.has(accessions[0])) continue;
        seen.add(accessions[0]);
        pairs.add([...accessions, row.symbol, row.HGNC_ID], {
          status: /clinical/i.test(row.MANE_status) ? 'plus_clinical' : 'select',
          symbol: row.symbol,
          hgncId: row.HGNC_ID || null,
          refseq: { id: row.RefSeq_nuc, proteinId: row.RefSeq_prot || null },
          ensembl: { id: row.Ensembl_nuc, proteinId: row.Ensembl_prot || null },
        });
        records++;
      }
      reports.push({ release: /v\d+\.\d+/.exec(source.name)?.[0] ?? null, records });
    }
    pairs.write(join(directory, PAIRS_FILE));
    return reports;
  },

  open({ directory }) {
    const pairs = new NameIndex<ManePair>(join(directory, PAIRS_FILE));
    return {
      byAccession: (accession) => pairs.get(withoutVersion(accession))[0] ?? null,
      byGene: (gene) => pairs.get(gene),
    };
  },
};

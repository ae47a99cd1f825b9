import { tableRows } from '../../../formats/text/rows.js';
import { JsonFile } from '../../json-file.js';
import type { Layer, SourceReport } from '../../layer.js';

export interface Hotspot {
  /** Tumours with any change at the residue. */
  tumours: number;
  /** Tumours by the residue that it became; `*` is a stop. */
  changes: Record<string, number>;
}

export interface HotspotsReader {
  /** The residue must agree, since a source may number another isoform. */
  at(gene: string, residue: string, codon: number): Hotspot | null;
}

const COLUMNS = ['Hugo_Symbol', 'Amino_Acid_Position', 'Reference_Amino_Acid', 'Variant_Amino_Acid'];
const RESIDUE_AND_COUNT = /^([A-Z*]):(\d+)$/;
const HOTSPOTS = new JsonFile<[key: string, Hotspot][]>('hotspots.json');

function keyOf(gene: string, residue: string, codon: number | string): string {
  return `${gene} ${residue}${codon}`;
}

/** Recurrently mutated residues, from the substitutions sheet of cancerhotspots.org saved as text. */
export const hotspotsLayer: Layer<HotspotsReader> = {
  name: 'hotspots',
  version: 1,
  async build({ sources, directory }) {
    const hotspots = new Map<string, Hotspot>();
    const reports: SourceReport[] = [];
    for (const source of sources) {
      const report = {
        release: /v\d+/.exec(source.name)?.[0] ?? null,
        records: 0,
        skipped: { not_a_substitution: 0 },
      };
      for await (const row of tableRows(source, { required: COLUMNS })) {
        const before = RESIDUE_AND_COUNT.exec(row.Reference_Amino_Acid);
        const after = RESIDUE_AND_COUNT.exec(row.Variant_Amino_Acid);
        if (!before || !after) {
          report.skipped.not_a_substitution++;
          continue;
        }
        const key = keyOf(row.Hugo_Symbol, before[1], row.Amino_Acid_Position);
        const hotspot = hotspots.get(key) ?? { tumours: Number(before[2]), changes: {} };
        hotspot.changes[after[1]] ??= Number(after[2]);
        hotspots.set(key, hotspot);
        report.records++;
      }
      reports.push(report);
    }
    await HOTSPOTS.write(directory, [...hotspots]);
    return reports;
  },
  open({ directory }) {
    const hotspots = HOTSPOTS.lazily(directory, (entries) => new Map(entries));
    return { at: (gene, residue, codon) => hotspots().get(keyOf(gene, residue, codon)) ?? null };
  },
};

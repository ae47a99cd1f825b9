import { z } from 'zod';
import { tableRows } from '../../../formats/text/rows.js';
import { JsonFile } from '../../json-file.js';
import type { Layer, Source, SourceReport } from '../../layer.js';
import { isJson, readJson } from '../../sources/json-source.js';
import { download } from './download.js';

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

interface Substitution {
  key: string;
  tumours: number;
  newResidue: string;
  count: number;
}

const COLUMNS = ['Hugo_Symbol', 'Amino_Acid_Position', 'Reference_Amino_Acid', 'Variant_Amino_Acid'];
const RESIDUE_AND_COUNT = /^([A-Z*]):(\d+)$/;
const HOTSPOTS = new JsonFile<[key: string, Hotspot][]>('hotspots.json');

const apiAnswer = z.array(
  z.object({
    hugoSymbol: z.string(),
    residue: z.string(),
    tumorCount: z.number(),
    variantAminoAcid: z.record(z.string(), z.number()).nullish(),
  }),
);

/** Null stands for an entry that is no substitution. */
async function* fromSheet(source: Source): AsyncGenerator<Substitution | null> {
  for await (const row of tableRows(source, { required: COLUMNS })) {
    const before = RESIDUE_AND_COUNT.exec(row.Reference_Amino_Acid);
    const after = RESIDUE_AND_COUNT.exec(row.Variant_Amino_Acid);
    const key = `${row.Hugo_Symbol} ${before?.[1]}${row.Amino_Acid_Position}`;
    yield (
      before && after && { key, tumours: Number(before[2]), newResidue: after[1], count: Number(after[2]) }
    );
  }
}

async function* fromApi(source: Source): AsyncGenerator<Substitution | null> {
  for (const { hugoSymbol, residue, tumorCount, variantAminoAcid } of await readJson(source, apiAnswer)) {
    for (const [newResidue, count] of Object.entries(variantAminoAcid ?? {})) {
      const isSubstitution = /^[A-Z*]\d+$/.test(residue) && newResidue.length === 1;
      yield isSubstitution
        ? { key: `${hugoSymbol} ${residue}`, tumours: tumorCount, newResidue, count }
        : null;
    }
  }
}

/** Recurrently mutated residues of cancerhotspots.org, from its API's answer or its substitutions sheet saved as text. */
export const hotspotsLayer: Layer<HotspotsReader> = {
  name: 'hotspots',
  version: 1,
  download,
  async build({ sources, directory }) {
    const hotspots = new Map<string, Hotspot>();
    const reports: SourceReport[] = [];
    for (const source of sources) {
      const report = {
        release: /v\d+/.exec(source.name)?.[0] ?? null,
        records: 0,
        skipped: { not_a_substitution: 0 },
      };
      for await (const found of (await isJson(source)) ? fromApi(source) : fromSheet(source)) {
        if (!found) {
          report.skipped.not_a_substitution++;
          continue;
        }
        const hotspot = hotspots.get(found.key) ?? { tumours: found.tumours, changes: {} };
        hotspot.changes[found.newResidue] ??= found.count;
        hotspots.set(found.key, hotspot);
        report.records++;
      }
      reports.push(report);
    }
    await HOTSPOTS.write(directory, [...hotspots]);
    return reports;
  },
  open({ directory }) {
    const hotspots = HOTSPOTS.lazily(directory, (entries) => new Map(entries));
    return { at: (gene, residue, codon) => hotspots().get(`${gene} ${residue}${codon}`) ?? null };
  },
};

import type { Allele } from '../../allele.js';
import { AlleleStore } from '../../alleles/allele-store.js';
import { buildAlleleTables } from '../../alleles/allele-writer.js';
import type { Miss } from '../../alleles/lookup.js';
import type { Layer } from '../../layer.js';
import { SHAPE } from './columns.js';
import { download } from './download.js';
import { importGnomad } from './importer.js';
import type { GnomadRecord } from './record.js';
import { StoredGnomadRecord } from './stored-record.js';

export type { GnomadRecord, GroupCounts } from './record.js';

export class GnomadReader extends AlleleStore<GnomadRecord> {
  override lookup(allele: Allele): GnomadRecord | Miss {
    const result = super.lookup(allele);
    return result === 'absent' && this.mayBeSplit(allele) ? 'not_covered' : result;
  }

  /** gnomAD lists a multi-base substitution as its single changes, and does not say who carries them all. */
  private mayBeSplit({ contig, pos, ref, alt }: Allele): boolean {
    if (ref.length === 1 || ref.length !== alt.length) return false;
    return [...ref].every(
      (base, at) =>
        base === alt[at] || super.lookup({ contig, pos: pos + at, ref: base, alt: alt[at] }) !== 'absent',
    );
  }
}

export const gnomadLayer: Layer<GnomadReader> = {
  name: 'gnomad',
  version: 3,
  oldestVersion: 2,
  independentSources: true,
  download,
  build: (context) =>
    buildAlleleTables(context, SHAPE, (source, writer) => importGnomad(context, source, writer)),
  open: (context) =>
    new GnomadReader(context, (block, row, table) => new StoredGnomadRecord(block, row, table)),
};

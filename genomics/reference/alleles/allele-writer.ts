import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Problem } from '../../../common/problem.js';
import { type Allele, normalizeAllele } from '../allele.js';
import { type Contig, UNKNOWN_BASE } from '../genome.js';
import type { BuildContext, Source, SourceReport } from '../layer.js';
import { Regions } from '../regions.js';
import type { TableShape } from '../table/block.js';
import { type SavedTable, TableWriter } from '../table/table-writer.js';
import { Table } from '../table/table.js';
import { writeAllele } from './allele-code.js';
import { SOURCE_FILE, type StoredSource } from './allele-store.js';
import type { Resumable } from './checkpoint.js';

/** A file of the other assembly disagrees with the genome at about three records in four. */
const WRONG_ASSEMBLY = { share: 0.4, fewestRecords: 20 };
const CHECK_EVERY = 10_000;

interface SavedWriter {
  table: SavedTable;
  records: number;
  skipped: Record<string, number>;
  compared: number;
  mismatched: number;
}

/** Writes one source's alleles, normalised, and counts those that it leaves out. */
export class AlleleWriter implements Resumable<SavedWriter> {
  readonly table: TableWriter;
  records = 0;
  private skipped: Record<string, number> = {};
  private compared = 0;
  private mismatched = 0;

  constructor(
    readonly directory: string,
    shape: TableShape,
    private readonly context: BuildContext,
    private readonly source: Source,
  ) {
    this.table = new TableWriter(directory, shape);
  }

  /** Starts a row, whose other columns the caller then sets in `table`. Null where it is left out. */
  add(contig: Contig | null, pos: number, ref: string, alt: string): Allele | null {
    if (contig === null) return this.skip('unknown_contig');
    if (!(pos >= 1 && pos + ref.length - 1 <= contig.length)) return this.skip('outside_contig');
    if (this.source.wanted?.overlaps(contig, pos, pos + ref.length - 1) === false)
      return this.skip('outside_profile');
    if (!isBases(ref) || !isBases(alt) || ref === alt) return this.skip('not_a_small_variant');
    if (!this.matchesGenome(contig, pos, ref)) return this.skip('ref_mismatch');

    const allele = normalizeAllele(this.context.genome, { contig, pos, ref, alt });

    this.table.add(contig.index, allele.pos);
    writeAllele(this.table, allele);
    this.records++;
    return allele;
  }

  skip(reason: string): null {
    this.skipped[reason] = (this.skipped[reason] ?? 0) + 1;
    return null;
  }

  save(): SavedWriter {
    const { records, skipped, compared, mismatched } = this;
    return { table: this.table.save(), records, skipped, compared, mismatched };
  }

  restore({ table, ...counts }: SavedWriter): void {
    this.table.restore(table);
    Object.assign(this, counts);
  }

  async finish(release: string | null): Promise<SourceReport> {
    this.requireRightAssembly();
    await this.table.finish(this.context.signal);
    const stored: StoredSource = {
      release: release ?? this.source.name,
      covers: this.coveredRegions()?.toJSON() ?? null,
    };
    writeFileSync(join(this.directory, SOURCE_FILE), JSON.stringify(stored));
    return { release, records: this.records, skipped: this.skipped };
  }

  private coveredRegions(): Regions | null {
    const { covers, coversArePresumed } = this.source;
    if (covers === null || !coversArePresumed) return covers;
    const table = new Table(this.directory);
    const spans = this.context.genome.contigs.flatMap((contig) =>
      covers.spans(contig).map((span) => ({ contig, ...span })),
    );
    return Regions.from(
      spans.filter(({ contig, start, end }) => !table.rows(contig.index, start, end).next().done),
    );
  }

  private matchesGenome(contig: Contig, pos: number, ref: string): boolean {
    const { genome } = this.context;
    if (genome.baseAt(contig, pos) === UNKNOWN_BASE) return true;
    if (++this.compared % CHECK_EVERY === 0) this.requireRightAssembly();
    for (let at = 0; at < ref.length; at++) {
      const base = genome.baseAt(contig, pos + at);
      if (base !== ref.charCodeAt(at) && base !== UNKNOWN_BASE) {
        this.mismatched++;
        return false;
      }
    }
    return true;
  }

  private requireRightAssembly(): void {
    const { compared, mismatched } = this;
    if (mismatched < WRONG_ASSEMBLY.fewestRecords || mismatched < WRONG_ASSEMBLY.share * compared) return;
    throw new Problem(
      'assembly_mismatch',
      `${mismatched} of ${compared} REF alleles in ${this.source.name} differ from the genome. ` +
        `Use the ${this.context.assembly} edition of this file.`,
    );
  }
}

function isBases(text: string): boolean {
  return text.length === 1 ? 'ACGTN'.includes(text) : /^[ACGTN]+$/.test(text);
}

/** Builds one table for each source. `read` fills it and gives the source's release. */
export function buildAlleleTables(
  context: BuildContext,
  shape: TableShape,
  read: (source: Source, writer: AlleleWriter) => Promise<string | null>,
): Promise<SourceReport[]> {
  return context.buildParts(async (source, directory) => {
    const writer = new AlleleWriter(directory, shape, context, source);
    return writer.finish(await read(source, writer));
  });
}

import { Problem } from '../../../../common/problem.js';
import { Column, type VcfRecord } from '../../../formats/vcf/record.js';
import type { Allele } from '../../allele.js';
import type { AlleleWriter } from '../../alleles/allele-writer.js';
import { InfoFields } from '../../alleles/info-fields.js';
import { RsidIndexWriter, rsidNumbers } from '../../alleles/rsid-index.js';
import { importVcf } from '../../alleles/vcf-source.js';
import { canonicalContigName, isPseudoautosomal } from '../../assemblies.js';
import type { BuildContext, Source } from '../../layer.js';
import type { TableWriter } from '../../table/table-writer.js';
import { encodeCount, encodeFraction } from '../../table/values.js';
import { COLUMN, type Counts, groupColumn, GROUPS, writeCounts } from './columns.js';
import { type CountFields, type DataSetFields, fieldsOf, ownFields } from './fields.js';

/** A founder effect can make a harmful allele common in these, so gnomAD never names them the highest group. */
const BOTTLENECKED = GROUPS.map((group) => ['ami', 'asj', 'fin', 'remaining'].includes(group));
const MITOCHONDRIAL_GROUP_ORDER = [
  'afr',
  'ami',
  'amr',
  'asj',
  'eas',
  'fin',
  'nfe',
  'remaining',
  'sas',
  'mid',
];
const SIFT_IN_VEP = /\|(?:deleterious|tolerated)(?:_low_confidence)?\(([\d.]+)\)/g;
/** An index would double the size of a large source, beside which dbSNP belongs anyway. */
const MOST_INDEXED_RSIDS = 1_000_000;
const RELEASE = /gnomad\D*?[\s._][vr](\d+(?:\.\d+)*)/i;

/** Reads a sites VCF of gnomAD 2, 3 or 4, or any VCF with AF, or AC and AN. */
export async function importGnomad(
  context: BuildContext,
  source: Source,
  writer: AlleleWriter,
): Promise<string | null> {
  const rows = new RowImporter(context, source, writer.table);
  const rsids = new RsidIndexWriter(writer.directory, MOST_INDEXED_RSIDS);
  const header = await importVcf({
    source,
    genome: context.genome,
    writer,
    info: rows.info,
    resumesWith: [rsids],
    onAllele(record, altIndex, allele) {
      rows.write(record, altIndex, allele);
      if (!rsids.overLimit && !record.isMissing(Column.ID))
        for (const number of rsidNumbers(record.id)) rsids.add(number, allele);
    },
  });
  await rsids.finish(context.signal);
  if (rows.written > 0 && rows.withCounts === 0) {
    const detail = `${source.name} has no AF, AC or AF_joint field. Give the gnomad layer a sites VCF with frequencies.`;
    throw new Problem('invalid_reference_source', detail);
  }
  const version = RELEASE.exec(header.values('source').join())?.[1] ?? RELEASE.exec(source.name)?.[1];
  const dataSet = /exomes|genomes|joint/.exec(source.name) ?? [];
  return version === undefined ? null : [version, ...dataSet].join(' ');
}

class RowImporter {
  readonly info = new InfoFields();
  written = 0;
  withCounts = 0;
  private readonly own = ownFields(this.info);
  private readonly joint = fieldsOf(this.info, 'joint');
  /** By the joint FILTER that says that only the other data set failed. */
  private readonly unfiltered = new Map<string | null, DataSetFields>([
    ['EXOMES_FILTERED', fieldsOf(this.info, 'genomes')],
    ['GENOMES_FILTERED', fieldsOf(this.info, 'exomes')],
  ]);
  private readonly alleleFilters = this.info.field('AS_FilterStatus');
  private readonly siftMax = this.info.field('sift_max');
  private readonly revelMax: number;
  private readonly spliceaiMax: number;
  private readonly vep = this.info.field('vep');
  private readonly mitochondrialAc = this.info.field('pop_AC_hom');
  private readonly mitochondrialAn = this.info.field('pop_AN');
  private readonly counts: Counts = { af: NaN, ac: NaN, an: NaN, homozygotes: NaN };
  private readonly isSexChromosome: boolean[];
  private groupsInFile: number[] = [];
  private fieldsSeen = 0;

  constructor(
    private readonly context: BuildContext,
    { withheldFields }: Source,
    private readonly table: TableWriter,
  ) {
    const unlessWithheld = (key: string): number =>
      withheldFields.includes(key) ? this.info.field() : this.info.field(key);
    this.revelMax = unlessWithheld('revel_max');
    this.spliceaiMax = unlessWithheld('spliceai_ds_max');
    this.isSexChromosome = context.genome.contigs.map(({ name }) =>
      /^[XY]$/.test(canonicalContigName(context.assembly, name)),
    );
  }

  write(record: VcfRecord, altIndex: number, { contig, pos }: Allele): void {
    const { info, table } = this;
    const filters = this.failedFilters(record, altIndex);
    const passing = this.passingDataSet(filters, altIndex);
    const fields = passing ?? (this.states(this.own.overall) ? this.own : this.joint);
    this.written++;
    if (info.fieldsSeen !== this.fieldsSeen) this.findGroupsInFile();
    if (this.states(fields.overall)) this.withCounts++;

    const overall = this.read(fields.overall, altIndex);
    if (contig.mitochondrial && Number.isNaN(overall.homozygotes)) overall.homozygotes = overall.ac;
    writeCounts(table, COLUMN.overall, overall);
    this.writeGroups(fields, altIndex);
    if (this.isSexChromosome[contig.index] && !isPseudoautosomal(this.context.assembly, contig.name, pos)) {
      table.setNumber(COLUMN.hemizygotes, encodeCount(info.number(fields.maleAc, altIndex)));
    }
    table.setWord(COLUMN.filters, passing ? null : filters);
    table.setNumber(COLUMN.faf95, encodeFraction(this.faf95(fields, altIndex)));
    table.setNumber(COLUMN.siftMax, encodeFraction(this.sift(record, altIndex)));
    table.setNumber(COLUMN.revelMax, encodeFraction(info.number(this.revelMax, altIndex)));
    table.setNumber(COLUMN.spliceaiMax, encodeFraction(info.number(this.spliceaiMax, altIndex)));
  }

  /** Where the exomes failed and the genomes have the allele, or the reverse, the passing counts are sound. */
  private passingDataSet(filters: string | null, altIndex: number): DataSetFields | null {
    const other = this.unfiltered.get(filters);
    return other && this.info.number(other.overall.ac, altIndex) > 0 ? other : null;
  }

  private findGroupsInFile(): void {
    const namesOf = (group: number): number[] =>
      [this.own, this.joint, ...this.unfiltered.values()].flatMap(({ groups, groupFaf95 }) => [
        groups[group].af,
        groups[group].ac,
        groupFaf95[group],
      ]);
    this.groupsInFile = [...GROUPS.keys()].filter((group) =>
      [this.mitochondrialAn, ...namesOf(group)].some((field) => this.info.wasSeen(field)),
    );
    this.fieldsSeen = this.info.fieldsSeen;
  }

  private writeGroups(fields: DataSetFields, altIndex: number): void {
    let highest: string | null = null;
    let highestAf = 0;
    let written = 0;
    for (const group of this.groupsInFile) {
      const counts = this.states(fields.groups[group])
        ? this.read(fields.groups[group], altIndex)
        : this.readMitochondrial(group);
      if (counts === null) continue;
      writeCounts(this.table, groupColumn(group), counts);
      written |= 1 << group;
      const af = Number.isNaN(counts.af) ? counts.ac / counts.an : counts.af;
      if (af > highestAf && !BOTTLENECKED[group]) [highest, highestAf] = [GROUPS[group], af];
    }
    // gnomAD's own choice stands, since which groups count differs between its data sets.
    const stated = this.states(fields.highestGroup) ? this.read(fields.highestGroup, altIndex) : null;
    if (stated !== null && (stated.af >= 0 || (stated.ac >= 0 && stated.an > 0))) {
      highest = this.info.item(fields.highestGroupName, altIndex, GROUPS) ?? 'unspecified';
      const group = written === 0 ? -1 : GROUPS.indexOf(highest);
      if (group < 0 || (written & (1 << group)) === 0) writeCounts(this.table, COLUMN.highestGroup, stated);
    }
    this.table.setWord(COLUMN.highestGroupName, highest);
  }

  private states({ af, ac }: CountFields): boolean {
    return this.info.has(af) || this.info.has(ac);
  }

  private read(fields: CountFields, altIndex: number): Counts {
    const { info, counts } = this;
    counts.af = info.number(fields.af, altIndex);
    counts.ac = info.number(fields.ac, altIndex);
    counts.an = info.number(fields.an, altIndex);
    // AN is one value for the site, but one for each ALT where it belongs to the highest group.
    if (Number.isNaN(counts.an)) counts.an = info.number(fields.an, 0);
    counts.homozygotes = info.number(fields.homozygotes, altIndex);
    return counts;
  }

  private readMitochondrial(group: number): Counts | null {
    if (!this.info.has(this.mitochondrialAn)) return null;
    const place = MITOCHONDRIAL_GROUP_ORDER.indexOf(GROUPS[group]);
    const [ac, an] = [this.mitochondrialAc, this.mitochondrialAn].map((field) =>
      Number(this.info.text(field)?.split('|')[place]),
    );
    return { af: NaN, ac, an, homozygotes: ac };
  }

  private faf95(fields: DataSetFields, altIndex: number): number {
    let highest = this.info.number(fields.faf95, altIndex);
    if (highest >= 0) return highest;
    for (const group of this.groupsInFile) {
      const faf95 = BOTTLENECKED[group] ? NaN : this.info.number(fields.groupFaf95[group], altIndex);
      if (faf95 >= 0 && !(faf95 <= highest)) highest = faf95;
    }
    return highest;
  }

  /** Release 2.0 keeps several alleles in a record, and one may fail where the site passes. */
  private failedFilters(record: VcfRecord, altIndex: number): string | null {
    const site = record.filter === 'PASS' ? null : record.filter;
    const own = this.info.item(this.alleleFilters, altIndex);
    if (own === null || own === 'PASS') return site;
    return [...new Set([...(site?.split(';') ?? []), ...own.split('|')])].join(';');
  }

  /** Like `sift_max`, the most damaging score. Release 2.1 has SIFT only within its VEP annotation. */
  private sift(record: VcfRecord, altIndex: number): number {
    if (this.info.has(this.siftMax)) return this.info.number(this.siftMax, altIndex);
    if (!this.info.has(this.vep) || record.alts.length > 1 || record.header.info.has('sift_max')) return NaN;
    return Math.min(
      ...Array.from(this.info.text(this.vep)?.matchAll(SIFT_IN_VEP) ?? [], ([, score]) => Number(score)),
    );
  }
}

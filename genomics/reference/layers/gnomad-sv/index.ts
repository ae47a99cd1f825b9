import { tableRows } from '../../../formats/text/rows.js';
import type { VcfRecord } from '../../../formats/vcf/record.js';
import { isSkipped } from '../../../formats/vcf/structural/call.js';
import { parseCall } from '../../../formats/vcf/structural/parse.js';
import {
  isVcf,
  KIND,
  NO_MATE,
  numberIn,
  POPULATION_COLUMNS,
  type PopulationColumn,
  type PopulationTrack,
  vcfRecords,
} from '../../intervals/known-variants.js';
import { buildTrack, type EntrySink, openTrack } from '../../intervals/storage.js';
import { canonicalContigName } from '../../assemblies.js';
import type { Span } from '../../genome.js';
import type { BuildContext, Layer, Source } from '../../layer.js';
import { download } from './download.js';

/** One record, from either layout. */
interface Site extends Span {
  chrom: string;
  id: string;
  type: string;
  length: number;
  mate: { chrom: string; pos: number } | null;
  /** One allele frequency; for a CNV, the share of samples with 0, 1, 2 … copies. */
  frequencies: string | null;
  filter: string | null;
}

/** These two describe the kind of site, not its quality. */
const HARMLESS_FILTERS = new Set(['PASS', 'MULTIALLELIC', 'UNRESOLVED']);

const KIND_OF_TYPE = new Map<string, number>([
  ['DEL', KIND.loss],
  ['DUP', KIND.gain],
  ['INS', KIND.INS],
  ['INV', KIND.INV],
  ['BND', KIND.BND],
]);

/** gnomAD-SV v2 and v4 and gnomAD's exome CNVs, as VCF or as BED with a header. */
export const gnomadSvLayer: Layer<PopulationTrack> = {
  name: 'gnomad_sv',
  version: 1,
  download,
  uncheckedAssembly: true,
  build: (context) =>
    buildTrack(context, POPULATION_COLUMNS, async (source, sink) => {
      const sites = (await isVcf(source)) ? vcfSites(source, context, sink) : bedSites(source);
      for await (const site of sites) addSite(site, context, sink);
      return /v\d+(?:\.\d+)+/.exec(source.name)?.[0] ?? null;
    }),
  open: (context) => openTrack(context, POPULATION_COLUMNS),
};

async function* vcfSites(
  source: Source,
  context: BuildContext,
  sink: EntrySink<PopulationColumn>,
): AsyncGenerator<Site> {
  for await (const record of vcfRecords(source, context.assembly)) {
    const call = record.alts.length > 0 ? parseCall(record, 0, context) : null;
    if (call === null || isSkipped(call)) {
      sink.skip(call?.code ?? 'unknown_sv_type');
      continue;
    }
    const type = record.info('SVTYPE') === 'MCNV' ? 'CNV' : call.type;
    yield {
      chrom: record.chrom,
      id: record.id ?? '',
      type,
      start: call.start,
      end: call.end,
      length: call.length ?? 0,
      mate: call.mate ?? null,
      frequencies: frequenciesOf(record, type),
      filter: record.filter,
    };
  }
}

function frequenciesOf(record: VcfRecord, type: string): string | null {
  // The exome CNVs give a site frequency, which is the share of samples.
  return (type === 'CNV' ? record.info('CN_FREQ') : null) ?? record.info('AF') ?? record.info('SF');
}

async function* bedSites(source: Source): AsyncGenerator<Site> {
  for await (const row of tableRows(source, { required: ['chrom', 'start', 'end', 'svtype', 'AF'] })) {
    const type = row.svtype.split(':')[0].replace('MCNV', 'CNV').replace('CTX', 'BND');
    const start = numberIn(row.start) + 1;
    const isPoint = type === 'INS' || type === 'BND';
    const end = isPoint ? start : numberIn(row.end);
    const matePos = numberIn(row.POS2);
    yield {
      chrom: row.chrom,
      id: row.name ?? '',
      type,
      start,
      end,
      length: isPoint ? Math.max(numberIn(row.SVLEN) || 0, 0) : end - start + 1,
      mate: type === 'BND' && row.CHR2 && matePos > 0 ? { chrom: row.CHR2, pos: matePos } : null,
      frequencies: type === 'CNV' && row.CN_FREQ ? row.CN_FREQ : row.AF,
      filter: row.FILTER || null,
    };
  }
}

function addSite(site: Site, { genome, assembly }: BuildContext, sink: EntrySink<PopulationColumn>): void {
  const { chrom, start, end, length, mate } = site;
  const frequencies = (site.frequencies ?? '').split(',').map(numberIn);
  if (!frequencies.every((value) => value >= 0 && value <= 1)) return sink.skip('no_frequency');
  const passes = site.filter?.split(/[;,]/).every((name) => HARMLESS_FILTERS.has(name)) ?? true;
  const entry = {
    start,
    end,
    length,
    label: site.id,
    af: frequencies[0],
    reliable: Number(passes),
    ...NO_MATE,
  };

  if (site.type === 'CNV') {
    if (frequencies.length < 3) return sink.skip('no_frequency');
    // On the sex chromosomes the counts mix samples whose normal copy numbers differ.
    if (['X', 'Y'].includes(canonicalContigName(assembly, chrom))) return sink.skip('sex_chromosome_cnv');
    const loss = frequencies[0] + frequencies[1];
    const gain = frequencies.slice(3).reduce((sum, share) => sum + share, 0);
    if (loss > 0) sink.add(chrom, { ...entry, kind: KIND.loss, af: Math.min(loss, 1) });
    if (gain > 0) sink.add(chrom, { ...entry, kind: KIND.gain, af: Math.min(gain, 1) });
    return;
  }
  const kind = KIND_OF_TYPE.get(site.type);
  if (kind === undefined) return sink.skip('unknown_sv_type');
  if (kind !== KIND.BND) return sink.add(chrom, { ...entry, kind });

  const contig = genome.contig(chrom);
  const mateContig = mate && genome.contig(mate.chrom);
  if (!contig || !mate || !mateContig) return sink.skip('breakend_without_mate');
  // Stored at both ends, so that either record of a pair finds it on its own contig.
  sink.add(chrom, { ...entry, kind, mateContig: mateContig.index, matePos: mate.pos });
  sink.add(mate.chrom, {
    ...entry,
    kind,
    start: mate.pos,
    end: mate.pos,
    mateContig: contig.index,
    matePos: start,
  });
}

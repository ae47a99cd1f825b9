import { unescape } from 'node:querystring';
import { tableRows } from '../../../formats/text/rows.js';
import {
  CLINVAR_COLUMNS,
  type ClinvarColumn,
  type ClinvarTrack,
  isVcf,
  KIND,
  NO_MATE,
  numberIn,
  vcfRecords,
  VERDICT,
} from '../../intervals/known-variants.js';
import { buildTrack, type EntrySink, openTrack } from '../../intervals/storage.js';
import { MIN_STRUCTURAL_LENGTH } from '../../allele.js';
import type { Span } from '../../genome.js';
import type { BuildContext, Layer, Source } from '../../layer.js';
import { classOf, starsOf } from '../clinvar/assertions.js';
import { download } from './download.js';

interface Assertion extends Span {
  chrom: string;
  accession: string;
  type: string;
  insertedLength: number;
  significance: string;
  reviewStatus: string | null;
}

const KIND_OF_TYPE = new Map<string, number>([
  ['del', KIND.loss],
  ['deletion', KIND.loss],
  ['copy number loss', KIND.loss],
  ['dup', KIND.gain],
  ['duplication', KIND.gain],
  ['tandem duplication', KIND.gain],
  ['copy number gain', KIND.gain],
  ['ins', KIND.INS],
  ['inv', KIND.INV],
  ['inversion', KIND.INV],
]);

const TABLE_COLUMNS = ['Chromosome', 'Start', 'Stop', 'RCVaccession', 'Type', 'ClinicalSignificance'];

/** ClinVar's structural variants: dbVar's VCF (nstd102), or a table with the columns of `variant_summary`. */
export const clinvarSvLayer: Layer<ClinvarTrack> = {
  name: 'clinvar_sv',
  version: 1,
  download,
  uncheckedAssembly: true,
  build(context) {
    const sourceOfAccession = new Map<string, Source>();
    return buildTrack(context, CLINVAR_COLUMNS, async (source, sink) => {
      const add = (assertion: Assertion): void => {
        const { accession } = assertion;
        if ((sourceOfAccession.get(accession) ?? source) !== source) return sink.skip('in_earlier_source');
        if (accession !== '') sourceOfAccession.set(accession, source);
        addAssertion(assertion, sink);
      };
      return (await isVcf(source)) ? readDbvar(source, context, add) : readTable(source, context, add);
    });
  },
  open: (context) => openTrack(context, CLINVAR_COLUMNS),
};

async function readDbvar(
  source: Source,
  { assembly }: BuildContext,
  add: (assertion: Assertion) => void,
): Promise<string | null> {
  let release: string | null = null;
  for await (const record of vcfRecords(source, assembly)) {
    release ??= record.header.values('fileDate')[0]?.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3') ?? null;
    add({
      chrom: record.chrom,
      // dbVar's POS is the first base affected, not the one before it.
      start: record.pos,
      end: numberIn(record.info('END')),
      accession: record.info('CLNACC')?.split(/[.,]/)[0] ?? record.id ?? '',
      type: record.info('SVTYPE') ?? '',
      insertedLength: Math.abs(numberIn(record.info('SVLEN'))) || 0,
      significance: unescape(record.info('CLNSIG') ?? '').replaceAll('"', ''),
      reviewStatus: record.info('CLNREVSTAT'),
    });
  }
  return release;
}

async function readTable(
  source: Source,
  { assembly }: BuildContext,
  add: (assertion: Assertion) => void,
): Promise<string | null> {
  for await (const row of tableRows(source, { required: TABLE_COLUMNS })) {
    const start = numberIn(row.Start);
    const end = numberIn(row.Stop);
    const isSmall = !row.Type.startsWith('copy number') && end - start + 1 < MIN_STRUCTURAL_LENGTH;
    if ((row.Assembly ?? assembly) !== assembly || isSmall) continue;
    add({
      chrom: row.Chromosome,
      start,
      end,
      accession: row.RCVaccession.split('|')[0],
      type: row.Type,
      insertedLength: 0,
      significance: row.ClinicalSignificance,
      reviewStatus: row.ReviewStatus || null,
    });
  }
  return /(?<!\d)20\d\d(?:-\d\d){0,2}(?!\d)/.exec(source.name)?.[0] ?? null;
}

function addAssertion(assertion: Assertion, sink: EntrySink<ClinvarColumn>): void {
  const { start, significance, reviewStatus } = assertion;
  const kind = KIND_OF_TYPE.get(assertion.type.toLowerCase());
  if (significance === '') return sink.skip('no_classification');
  if (kind === undefined) return sink.skip('unknown_sv_type');
  const end = kind === KIND.INS ? start : assertion.end;
  sink.add(assertion.chrom, {
    start,
    end,
    kind,
    length: kind === KIND.INS ? assertion.insertedLength : end - start + 1,
    ...NO_MATE,
    stars: reviewStatus === null ? -1 : starsOf(reviewStatus.replaceAll(' ', '_')),
    verdict: verdictOf(significance),
    label: `${assertion.accession}\t${significance}`,
  });
}

function verdictOf(significance: string): number {
  const classification = classOf(significance.replaceAll(' ', '_'));
  if (classification.includes('pathogenic')) return VERDICT.pathogenic;
  return classification.includes('benign') ? VERDICT.benign : VERDICT.other;
}

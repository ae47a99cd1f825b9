import type { Assembly } from '../../../../common/assembly.js';
import { Problem } from '../../../../common/problem.js';
import { firstLines, lines } from '../../../formats/text/lines.js';
import { tableRows } from '../../../formats/text/rows.js';
import type { Span } from '../../genome.js';
import type { Source } from '../../layer.js';
import type { DosageLocus } from './types.js';

/** `location` is null where ClinGen has not placed it yet. */
export interface Curation extends Omit<DosageLocus, keyof Span> {
  location: (Span & { chrom: string }) | null;
}

export interface ClingenFile {
  release: string | null;
  curations: Curation[];
}

/** One of ClinGen's curation lists, or one of its BED tracks of genes. */
export async function readClingen(source: Source, assembly: Assembly): Promise<ClingenFile> {
  const [first = ''] = await firstLines(source, 1);
  const isBed = /^(track\b|[^\t]+\t\d+\t\d+\t)/.test(first);
  return isBed ? readGeneTrack(source, first, assembly) : readCurationList(source, assembly);
}

async function readCurationList(source: Source, assembly: Assembly): Promise<ClingenFile> {
  const file: ClingenFile = { release: null, curations: [] };
  const onPreamble = (line: string): void => {
    file.release ??= /^#(\d+ \w+, ?\d{4})/.exec(line)?.[1].replace(/, ?/, ' ') ?? null;
    requireAssembly(source, /reported on (GRCh3[78])/.exec(line)?.[1], assembly);
  };
  const required = ['Genomic Location', 'Haploinsufficiency Score', 'Triplosensitivity Score'];
  for await (const row of tableRows(source, { required, onPreamble })) {
    const symbol = row['Gene Symbol'];
    const [, chrom, start, end] =
      /^(\w+):(\d+)-(\d+)$/.exec(row['Genomic Location'].replace(/[ ,]/g, '')) ?? [];
    file.curations.push({
      kind: symbol === undefined ? 'region' : 'gene',
      id: symbol ?? row['ISCA ID'],
      name: symbol ?? row['ISCA Region Name'],
      location: chrom === undefined ? null : { chrom, start: Number(start), end: Number(end) },
      haploinsufficiency: scoreIn(row['Haploinsufficiency Score']),
      triplosensitivity: scoreIn(row['Triplosensitivity Score']),
      haploinsufficiencyDisease: row['Haploinsufficiency Disease ID'] || null,
      triplosensitivityDisease: row['Triplosensitivity Disease ID'] || null,
    });
  }
  return file;
}

async function readGeneTrack(source: Source, firstLine: string, assembly: Assembly): Promise<ClingenFile> {
  const [, haploinsufficiency, triplosensitivity] =
    /(haplo)|(triplo)/i.exec(`${firstLine} ${source.name}`) ?? [];
  if (!haploinsufficiency && !triplosensitivity) {
    throw new Problem(
      'invalid_reference_source',
      `${source.name} does not say which score it holds. Put "haploinsufficiency" or "triplosensitivity" in its name.`,
    );
  }
  requireAssembly(
    source,
    { hg19: 'GRCh37', hg38: 'GRCh38' }[/db=(hg\d+)/.exec(firstLine)?.[1] ?? ''],
    assembly,
  );
  const curations: Curation[] = [];
  for await (const line of lines(source)) {
    const [chrom, start, end, symbol, score] = line.split('\t');
    if (score === undefined || line.startsWith('#')) continue;
    curations.push({
      kind: 'gene',
      id: symbol,
      name: symbol,
      location: { chrom, start: Number(start) + 1, end: Number(end) },
      haploinsufficiency: haploinsufficiency ? scoreIn(score) : null,
      triplosensitivity: triplosensitivity ? scoreIn(score) : null,
      haploinsufficiencyDisease: null,
      triplosensitivityDisease: null,
    });
  }
  return { release: null, curations };
}

function scoreIn(cell: string): number | null {
  return /^\d+$/.test(cell.trim()) ? Number(cell) : null;
}

function requireAssembly({ name }: Source, stated: string | undefined, assembly: Assembly): void {
  if (stated === undefined || stated === assembly) return;
  throw new Problem(
    'invalid_reference_source',
    `${name} is on ${stated}. Use ClinGen's file for ${assembly}.`,
  );
}

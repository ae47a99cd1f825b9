import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../../common/random.js';
import { textFile } from '../../genomics/formats/text/lines.js';
import { tableRows } from '../../genomics/formats/text/rows.js';
import { FIXED_COLUMNS } from '../../genomics/formats/vcf/header.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import type { Contig, Genome, Span } from '../../genomics/reference/genome.js';
import { clinvarSvLayer } from '../../genomics/reference/layers/clinvar-sv/index.js';
import { dgvLayer } from '../../genomics/reference/layers/dgv/index.js';
import { dosageLayer } from '../../genomics/reference/layers/dosage/index.js';
import { gnomadSvLayer } from '../../genomics/reference/layers/gnomad-sv/index.js';
import { regulatoryLayer } from '../../genomics/reference/layers/regulatory/index.js';
import { transcriptsLayer } from '../../genomics/reference/layers/transcripts/index.js';
import type { StoredTrack } from '../../genomics/reference/intervals/storage.js';

export interface Call extends Span {
  contig: Contig;
  alt: string;
  info: string;
}

/** Much like a long-read genome: mostly short deletions and insertions, with a tail of up to 5 Mb. */
export function genomeLikeCalls(genome: Genome, count: number): Call[] {
  const random = new Random(1);
  const calls: Call[] = [];
  while (calls.length < count) {
    const { contig, pos } = randomPlace(genome, random);
    const length = Math.round(50 * 1e5 ** (random.next() ** 4));
    const draw = random.next();
    if (draw < 0.03) calls.push(...breakendPair(genome, random));
    else if (draw < 0.45) calls.push({ contig, start: pos, end: pos, alt: '<INS>', info: `SVLEN=${length}` });
    else
      calls.push(interval(contig, pos + 1, pos + length, draw < 0.88 ? 'DEL' : draw < 0.98 ? 'DUP' : 'INV'));
  }
  return calls.slice(0, count);
}

/** Array findings, many of them over a megabase. */
export async function clinvarCalls(genome: Genome, table: string, count: number): Promise<Call[]> {
  const calls: Call[] = [];
  for await (const { chrom, start, end, type } of tableRows(textFile(table), {
    required: ['clinvar_class'],
  })) {
    if (calls.push(interval(genome.contig(chrom)!, Number(start), Number(end), type)) === count) break;
  }
  return calls;
}

export function breakends(genome: Genome, count: number): Call[] {
  const random = new Random(2);
  return Array.from({ length: count / 2 }, () => breakendPair(genome, random)).flat();
}

export function wholeChromosome(genome: Genome): Call[] {
  return [interval(genome.contigs[0], 2, genome.contigs[0].length, 'DEL')];
}

function interval(contig: Contig, start: number, end: number, type: string): Call {
  const last = Math.min(end, contig.length);
  return { contig, start, end: last, alt: `<${type}>`, info: `END=${last}` };
}

function randomPlace({ contigs }: Genome, random: Random): { contig: Contig; pos: number } {
  let pos = random.between(
    1,
    contigs.reduce((sum, { length }) => sum + length - 1, 0),
  );
  let index = 0;
  while (pos >= contigs[index].length) pos -= contigs[index++].length - 1;
  return { contig: contigs[index], pos };
}

function breakendPair(genome: Genome, random: Random): Call[] {
  const [one, other] = [randomPlace(genome, random), randomPlace(genome, random)];
  return [
    {
      contig: one.contig,
      start: one.pos,
      end: one.pos,
      alt: `N[${other.contig.name}:${other.pos}[`,
      info: 'SVTYPE=BND',
    },
    {
      contig: other.contig,
      start: other.pos,
      end: other.pos,
      alt: `]${one.contig.name}:${one.pos}]N`,
      info: 'SVTYPE=BND',
    },
  ];
}

/** The same calls as `<stem>.vcf` and `<stem>.bed`. */
export function writeCalls(stem: string, calls: Call[]): void {
  const posOf = ({ start, info }: Call): number => (info.startsWith('END') ? start - 1 : start);
  const sorted = calls.toSorted((a, b) => a.contig.index - b.contig.index || posOf(a) - posOf(b));
  const header = [
    '##fileformat=VCFv4.2',
    '##INFO=<ID=END,Number=1,Type=Integer,Description="End">',
    '##INFO=<ID=SVLEN,Number=.,Type=Integer,Description="Length">',
    '##INFO=<ID=SVTYPE,Number=1,Type=String,Description="Type">',
    FIXED_COLUMNS.join('\t'),
  ];
  const records = sorted.map(
    (call) => `${call.contig.name}\t${posOf(call)}\t.\tN\t${call.alt}\t.\tPASS\t${call.info}`,
  );
  writeFileSync(`${stem}.vcf`, [...header, ...records, ''].join('\n'));
  writeFileSync(`${stem}.bed`, sorted.map((call) => bedLine(call.contig, call, call.alt)).join(''));
}

/** Writes what Varloom reads for structural variants as BED files, for bedtools, and gives their paths. */
export function writeTracks(bundle: Bundle, directory: string): string[] {
  const stored =
    <Column extends string>(layer: StoredTrack<Column> | null) =>
    (contig: Contig) => {
      const entries = layer?.track.on(contig);
      if (!entries) return [];
      return Array.from(entries.starts, (start, at) => ({
        start,
        end: entries.ends[at],
        name: entries.label(at),
      }));
    };
  const tracks: Record<string, (contig: Contig) => (Span & { name: string })[]> = {
    genes: (contig) =>
      bundle
        .layer(transcriptsLayer)!
        .overlapping(contig, 1, contig.length)
        .flatMap((transcript) =>
          [transcript, ...transcript.exons].map(({ start, end }) => ({ start, end, name: transcript.id })),
        ),
    dosage: (contig) => bundle.layer(dosageLayer)!.overlapping(contig, 1, contig.length),
    gnomad_sv: stored(bundle.layer(gnomadSvLayer)),
    dgv: stored(bundle.layer(dgvLayer)),
    clinvar_sv: stored(bundle.layer(clinvarSvLayer)),
    regulatory: stored(bundle.layer(regulatoryLayer)),
  };
  return Object.entries(tracks).map(([name, entriesOn]) => {
    const lines = bundle.genome.contigs.flatMap((contig) =>
      entriesOn(contig)
        .sort((a, b) => a.start - b.start)
        .map((entry) => bedLine(contig, entry, entry.name.replace(/\s/g, '_') || '.')),
    );
    const path = join(directory, `${name}.track.bed`);
    writeFileSync(path, lines.join(''));
    return path;
  });
}

function bedLine(contig: Contig, { start, end }: Span, name: string): string {
  return `${contig.name}\t${start - 1}\t${end}\t${name}\n`;
}

import type { CreateOpt } from 'igv';
import type { GeneModel, GenomeRegion } from '../../api/genome/routes.js';
import type { JobView } from '../../api/jobs/schemas.js';
import { jobPath } from '../../client/jobs.js';
import type { Span } from '../../genomics/reference/genome.js';

const BASES_EACH_SIDE = 50;
const READS_HEIGHT = 570;
const LEAST_TRACK_HEIGHT = 190;

/** The header places these bases on their contig. */
function fastaFile({ chrom, start, end, contig_length, bases }: GenomeRegion): File {
  return new File([`>${chrom}:${start}-${end} @len=${contig_length}\n${bases}\n`], 'region.fa');
}

function bedLine(chrom: string, { start, end, gene, transcript, strand, cds, exons }: GeneModel): string {
  const coding = cds ? [cds.start - 1, cds.end] : [end, end];
  const blocks = [
    exons.length,
    exons.map((exon) => exon.end - exon.start + 1),
    exons.map((exon) => exon.start - start),
  ];
  const name = gene ? `${gene}(${transcript})` : transcript;
  return [chrom, start - 1, end, name, 0, strand === 1 ? '+' : '-', ...coding, '15,102,116', ...blocks].join(
    '\t',
  );
}

function geneTrack({ chrom }: GenomeRegion, transcripts: GeneModel[]): object {
  const url = new File(
    [transcripts.map((transcript) => `${bedLine(chrom, transcript)}\n`).join('')],
    'genes.bed',
  );
  return {
    name: 'Genes',
    type: 'annotation',
    format: 'bed',
    url,
    indexed: false,
    displayMode: 'EXPANDED',
    height: 60,
  };
}

/** igv.js may take a track's name for markup. */
function plainName(sample: string): string {
  return sample.replace(/[<>&"']/g, '_');
}

function readTracks({ job_id, files }: JobView, apiKey: string): object[] {
  const urlOf = (name: string): string =>
    `${location.origin}${jobPath(job_id)}/files/${encodeURIComponent(name)}`;
  const alignments = files.filter(({ kind }) => kind === 'alignment');
  return alignments.map(({ name, sample }) => ({
    name: plainName(sample ?? name),
    type: 'alignment',
    format: 'bam',
    url: urlOf(name),
    indexURL: urlOf(`${name}.bai`),
    headers: { Authorization: `Bearer ${apiKey}` },
    height: Math.max(READS_HEIGHT / alignments.length, LEAST_TRACK_HEIGHT),
  }));
}

/** Everything comes from the job. By default igv.js would fetch genomes and search genes on the internet. */
export function igvConfig(
  job: JobView,
  region: GenomeRegion,
  { start, end }: Span,
  apiKey: string,
): CreateOpt {
  return {
    loadDefaultGenomes: false,
    search: false,
    reference: { id: 'bundle', fastaURL: fastaFile(region), indexed: false, wholeGenomeView: false },
    locus: `${region.chrom}:${Math.max(1, start - BASES_EACH_SIDE)}-${end + BASES_EACH_SIDE}`,
    showIdeogram: false,
    showChromosomeWidget: false,
    showCenterGuide: true,
    tracks: [
      ...(region.transcripts?.length ? [geneTrack(region, region.transcripts)] : []),
      ...readTracks(job, apiKey),
    ],
  } as unknown as CreateOpt;
}

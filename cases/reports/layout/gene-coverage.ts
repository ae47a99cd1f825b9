import type { ExonCoverage } from '../../../genomics/calling/qc/gene-coverage.js';
import type { ReportContent, ReportedCoverage } from '../report.js';
import { type Block, type LayoutSection, paragraph, section, table } from './blocks.js';

const EXONS_PRINTED = 12;

function gapText({ exon, chrom, start, end, gaps }: ExonCoverage): string {
  const [from, to] = [gaps[0].start, gaps.at(-1)!.end];
  if (gaps.length === 1 && from === start && to === end) return `exon ${exon} (all of it)`;
  return `exon ${exon} (${gaps.length > 1 ? 'parts of ' : ''}${chrom}:${from}-${to})`;
}

function gapsText(exons: ExonCoverage[]): string {
  const printed = exons.slice(0, EXONS_PRINTED);
  const byTranscript = [...new Set(printed.map(({ transcript }) => transcript))].map(
    (id) =>
      `${id}: ${printed
        .filter(({ transcript }) => transcript === id)
        .map(gapText)
        .join(', ')}`,
  );
  const more = exons.length - printed.length;
  return byTranscript.join('; ') + (more > 0 ? `, and ${more} more exons` : '');
}

function sampleBlocks({ sample, below_depth, genes, unknown_genes }: ReportedCoverage): Block[] {
  const complete = genes.filter(({ exons_with_gaps }) => exons_with_gaps.length === 0);
  const incomplete = genes.filter((gene) => !complete.includes(gene));
  return [
    paragraph(
      `${sample}: a coding base or splice site is covered where it is targeted and has at least ${below_depth} reads. A variant in a gap would not have been found.`,
    ),
    table(incomplete, {
      Gene: [14, ({ gene }) => gene],
      Covered: [12, ({ covered_share }) => `${Math.floor(1000 * covered_share) / 10}%`],
      'Mean depth': [14, ({ mean_depth }) => String(mean_depth)],
      Gaps: [60, ({ exons_with_gaps }) => gapsText(exons_with_gaps)],
    }),
    paragraph(complete.length > 0 && `Fully covered: ${complete.map(({ gene }) => gene).join(', ')}.`),
    paragraph(unknown_genes.length > 0 && `Coverage is unknown for ${unknown_genes.join(', ')}.`),
  ].flat();
}

export function geneCoverage({ gene_coverage }: ReportContent): LayoutSection[] {
  return section('Coverage of the genes', ...(gene_coverage ?? []).map(sampleBlocks));
}

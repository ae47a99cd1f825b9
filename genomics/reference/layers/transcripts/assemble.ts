import { isStartCodon, THREE_LETTER_NAMES, translateCodon } from '../../../consequence/genetic-code.js';
import { cdnaToGenome, genomeToCdna } from '../../../consequence/mapping.js';
import { cdnaBases } from '../../../consequence/sequence.js';
import {
  cdnaLength,
  type CodingRegion,
  type Transcript,
  withoutVersion,
} from '../../../consequence/transcript.js';
import type {
  AlignmentPart,
  Description,
  GeneModel,
  SequenceModels,
} from '../../../formats/gff/gene-models.js';
import type { Contig, Genome, Span } from '../../genome.js';
import { blocksOfAlignment, blocksOfExons, mergedSpans } from './alignment.js';

export type Rejection = 'outside_contig' | 'cds_outside_exons';

const TRANSCRIPT_TYPE = /RNA$|transcript$/;
const BIOTYPE_OF_TYPE: Record<string, string> = {
  lnc_RNA: 'lncRNA',
  primary_transcript: 'miRNA',
  transcript: 'misc_RNA',
  mRNA: 'misc_RNA',
};

/** Turns one sequence's GFF3 models into transcripts, or says why one cannot be used. */
export function* assembleTranscripts(
  genome: Genome,
  contig: Contig,
  { models, alignments }: SequenceModels,
  fileHasAlignments: boolean,
): Generator<Transcript | Rejection> {
  const parentOf = (model: GeneModel): GeneModel | undefined => models.get(model.description?.parent ?? '');
  const isMatureMirna = (model: GeneModel): boolean =>
    parentOf(model)?.description?.type === 'primary_transcript';
  const matureMirnas = new Map<GeneModel | undefined, Span[]>();
  for (const model of [...models.values()].filter(isMatureMirna)) {
    const { start, end } = model.description!;
    matureMirnas.set(parentOf(model), [...(matureMirnas.get(parentOf(model)) ?? []), { start, end }]);
  }

  for (const model of models.values()) {
    const exons = exonsOf(model);
    if (exons.length === 0 || isMatureMirna(model)) continue;
    if (exons[0].start > contig.length) {
      yield 'outside_contig';
      continue;
    }
    const names = namesOf(model, parentOf(model));
    const transcript: Transcript = {
      ...names,
      ...alignmentOf(model, exons, alignments.get(names.id)),
      alignmentUnknown:
        !fileHasAlignments &&
        !alignments.has(names.id) &&
        model.alignment.length === 0 &&
        /^[NX][MR]_/.test(names.id),
      contig,
      cds: null,
      recodedResidues: null,
      matureMirnas: matureMirnas.get(model) ?? null,
    };
    if (model.cds) {
      transcript.cds = codingRegionOf(genome, transcript, model);
      transcript.recodedResidues = recodedResiduesOf(transcript, model);
    }
    yield model.cds && !transcript.cds ? 'cds_outside_exons' : transcript;
  }
}

function exonsOf({ exons, pieces, description }: GeneModel): Span[] {
  if (exons.length > 0) return mergedSpans(exons, false);
  const spans = mergedSpans(pieces, true);
  if (!description || !TRANSCRIPT_TYPE.test(description.type)) return spans;
  if (spans.length === 0) return [{ start: description.start, end: description.end }];
  spans[0].start = Math.min(spans[0].start, description.start);
  spans.at(-1)!.end = Math.max(spans.at(-1)!.end, description.end);
  return spans;
}

function namesOf(model: GeneModel, parent: GeneModel | undefined) {
  const own = model.description;
  // NCBI hangs a mitochondrial CDS directly on its gene.
  const gene = parent ?? (own?.type.endsWith('gene') ? model : undefined);
  const id = own?.accession ?? bareId(model.key);
  const geneId = gene?.description?.geneId ?? own?.geneId ?? (gene ? bareId(gene.key) : null);
  const tags = own?.tags ?? [];
  const mane = tags.includes('MANE_Select')
    ? 'select'
    : tags.includes('MANE_Plus_Clinical')
      ? 'plus_clinical'
      : null;
  return {
    id,
    proteinId: model.proteinId,
    geneId: geneId?.startsWith('ENS') ? geneId.replace(/\..*/, '') : geneId,
    symbol: gene?.description?.symbol ?? gene?.description?.name ?? own?.symbol ?? fallbackSymbol(geneId),
    hgncId: gene?.description?.hgncId ?? own?.hgncId ?? null,
    biotype: biotypeOf(model, own),
    mane,
    partnerId:
      mane && own?.partnerId && withoutVersion(own.partnerId) !== withoutVersion(id) ? own.partnerId : null,
    partnerProteinId: null,
    canonical: tags.includes('Ensembl_canonical') || tags.includes('RefSeq_Select'),
    lowConfidence: /^X[MR]_/.test(id) || tags.includes('readthrough_transcript'),
  } as const;
}

function bareId(key: string): string {
  return key.replace(/^(?:transcript:|gene:|rna-|gene-)/, '');
}

/** A hand-written file may name a gene by its id alone. A provider's id is no symbol. */
function fallbackSymbol(geneId: string | null): string | null {
  return geneId === null || /^(?:ENS|\d+$)/.test(geneId) ? null : geneId;
}

function biotypeOf({ cds }: GeneModel, own: Description | null): string {
  if (own?.biotype) return own.biotype;
  if (cds) return 'protein_coding';
  return own ? (BIOTYPE_OF_TYPE[own.type] ?? own.type) : 'misc_RNA';
}

function alignmentOf(model: GeneModel, exons: Span[], matches: AlignmentPart[] = []) {
  const strand = model.description?.strand ?? model.strand;
  const [start, end] = [exons[0].start, exons.at(-1)!.end];
  // An accession can be aligned to a second place on the same sequence.
  const parts = [...matches, ...model.alignment].filter((part) => part.start <= end && part.end >= start);
  const plain = blocksOfExons(exons, strand);
  const aligned = parts.length > 0 ? blocksOfAlignment(exons, strand, parts) : null;
  return {
    start,
    end,
    strand,
    exons: plain,
    blocks: aligned ?? plain,
    alignmentGaps: aligned !== null && JSON.stringify(aligned) !== JSON.stringify(plain),
    unalignedDifference: aligned === null && (parts.length > 0 || model.description?.lengthDiffers === true),
  };
}

/** A file converted from GTF often ends each CDS before its stop codon. */
function withStopCodon(genome: Genome, transcript: Transcript, cds: NonNullable<GeneModel['cds']>): Span {
  const { strand, contig } = transcript;
  const first = genomeToCdna(transcript, strand === 1 ? cds.start : cds.end);
  const last = genomeToCdna(transcript, strand === 1 ? cds.end : cds.start);
  if (first === null || last === null || last + 3 > cdnaLength(transcript)) return cds;
  if ((last - first + 1 - cds.firstPhase) % 3 !== 0) return cds;
  const codons = cdnaBases(genome, transcript, last - 2, last + 3);
  const isStop = (at: number): boolean => translateCodon(codons, at, contig.mitochondrial) === '*';
  const stopEnd = codons.includes('N') || isStop(0) || !isStop(3) ? null : cdnaToGenome(transcript, last + 3);
  if (stopEnd === null) return cds;
  return strand === 1 ? { start: cds.start, end: stopEnd } : { start: stopEnd, end: cds.end };
}

function codingRegionOf(genome: Genome, transcript: Transcript, model: GeneModel): CodingRegion | null {
  const { firstPhase } = model.cds!;
  const { start, end } = withStopCodon(genome, transcript, model.cds!);
  const { strand, contig } = transcript;
  const cdnaStart = genomeToCdna(transcript, strand === 1 ? start : end);
  const cdnaEnd = genomeToCdna(transcript, strand === 1 ? end : start);
  if (cdnaStart === null || cdnaEnd === null) return null;

  // Ensembl's GFF3 lacks the tags, but a CDS that runs off its transcript shows in the sequence.
  const lacks = (from: number, isExpected: (codon: string) => boolean): boolean => {
    const codon = cdnaBases(genome, transcript, from, from + 2);
    return !codon.includes('N') && !isExpected(codon);
  };
  const tags = model.description?.tags ?? [];
  const startIncomplete =
    firstPhase > 0 ||
    tags.includes('cds_start_NF') ||
    (cdnaStart === 1 && lacks(1, (codon) => isStartCodon(codon, contig.mitochondrial)));
  const endIncomplete =
    tags.includes('cds_end_NF') ||
    (!contig.mitochondrial &&
      cdnaEnd === cdnaLength(transcript) &&
      lacks(cdnaEnd - 2, (codon) => translateCodon(codon, 0, false) === '*'));
  return {
    start,
    end,
    cdnaStart,
    cdnaEnd,
    missingBases: (3 - firstPhase) % 3,
    startIncomplete,
    endIncomplete,
  };
}

function recodedResiduesOf(transcript: Transcript, { exceptions }: GeneModel): Record<number, string> | null {
  const { cds, strand } = transcript;
  const entries = exceptions.flatMap(({ start, end, residue }) => {
    const cdna = genomeToCdna(transcript, strand === 1 ? start : end);
    const letter = Object.keys(THREE_LETTER_NAMES).find((key) => THREE_LETTER_NAMES[key] === residue);
    if (cds === null || cdna === null || letter === undefined) return [];
    return [[Math.floor((cdna - cds.cdnaStart + cds.missingBases) / 3) + 1, letter] as const];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : null;
}

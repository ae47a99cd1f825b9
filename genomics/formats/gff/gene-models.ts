import type { Span } from '../../reference/genome.js';
import type { TextSource } from '../text/lines.js';
import { type GffFeature, gffFeatures } from './reader.js';
import { SequenceShelf } from './sequence-shelf.js';

/** What a gene or transcript line says, in the same words for Ensembl, GENCODE, MANE and RefSeq. */
export interface Description extends Span {
  type: string;
  parent: string | null;
  strand: 1 | -1;
  name: string | null;
  symbol: string | null;
  accession: string | null;
  geneId: string | null;
  hgncId: string | null;
  biotype: string | null;
  tags: string[];
  /** The other provider's accession, in MANE's files. */
  partnerId: string | null;
  /** NCBI notes that the transcript has more or fewer bases than the genome. */
  lengthDiffers: boolean;
}

/** A stretch of an accession's alignment to the genome. */
export interface AlignmentPart extends Span {
  targetStart: number;
  /** GFF3's `Gap`, along the transcript: `M185 I3 M250`. */
  gap: string | null;
}

/** A feature that may be a transcript, with all that its child lines say. */
export interface GeneModel {
  key: string;
  description: Description | null;
  strand: 1 | -1;
  exons: Span[];
  /** Coding and untranslated pieces, which give the exons where a file lists none. */
  pieces: Span[];
  cds: (Span & { firstPhase: number }) | null;
  proteinId: string | null;
  /** Codons that are not read as the genetic code says, with the three-letter name of their residue. */
  exceptions: (Span & { residue: string })[];
  alignment: AlignmentPart[];
}

/** One sequence's models by GFF3 id, and its `cDNA_match` lines by accession. */
export interface SequenceModels {
  models: Map<string, GeneModel>;
  alignments: Map<string, AlignmentPart[]>;
}

export interface GeneModels {
  release: string | null;
  hasAlignments: boolean;
  sequences: SequenceShelf<SequenceModels>;
}

const PIECE_TYPES = new Set(['five_prime_UTR', 'three_prime_UTR', 'UTR']);
const SELENOCYSTEINE_TYPES = new Set(['Selenocysteine', 'stop_codon_redefined_as_selenocysteine']);
const RELEASE_COMMENTS = [
  /^#!annotation-source\s+(.+)/,
  /^#description:.*(version \d+ \(Ensembl \d+\))/,
  /^#!genebuild-last-updated\s+(.+)/,
];

/** Lines may come in any order. Ids are per sequence, since X and Y share those of their common genes. */
export async function readGeneModels(source: TextSource): Promise<GeneModels> {
  const result: GeneModels = { release: null, hasAlignments: false, sequences: new SequenceShelf() };
  let lastName = '';
  const noteRelease = (line: string): void => {
    for (const pattern of RELEASE_COMMENTS) result.release ??= pattern.exec(line)?.[1].trim() ?? null;
  };
  for await (const features of gffFeatures(source, noteRelease)) {
    for (const feature of features) {
      if (feature.seqid !== lastName) {
        result.sequences.setAside(lastName);
        lastName = detached(feature.seqid);
      }
      let sequence = result.sequences.get(lastName);
      if (!sequence) {
        sequence = { models: new Map(), alignments: new Map() };
        result.sequences.set(lastName, sequence);
      }
      if (feature.type === 'cDNA_match') addAlignment(sequence.alignments, feature);
      else addFeature(sequence.models, feature);
      result.hasAlignments ||= sequence.alignments.size > 0;
    }
  }
  return result;
}

function addFeature(models: Map<string, GeneModel>, feature: GffFeature): void {
  const { type, start, end } = feature;
  if (type === 'start_codon' || type === 'intron') return;
  const isCoding = type === 'CDS' || type === 'stop_codon';
  if (!isCoding && type !== 'exon' && !PIECE_TYPES.has(type) && !SELENOCYSTEINE_TYPES.has(type)) {
    const id = feature.attribute('ID');
    if (id !== null) modelOf(models, id, feature).description ??= describe(feature);
    return;
  }
  for (const parent of feature.list('Parent')) {
    const model = modelOf(models, parent, feature);
    if (type === 'exon') {
      model.exons.push({ start, end });
      if (feature.attribute('Gap') !== null) model.alignment.push(alignmentPart(feature));
    } else if (SELENOCYSTEINE_TYPES.has(type)) model.exceptions.push({ start, end, residue: 'Sec' });
    else if (model.exons.length === 0) model.pieces.push({ start, end });
    if (isCoding) addCoding(model, feature);
  }
}

function modelOf(models: Map<string, GeneModel>, id: string, { strand }: GffFeature): GeneModel {
  let model = models.get(id);
  if (!model) {
    const key = detached(id);
    model = {
      key,
      description: null,
      strand,
      exons: [],
      pieces: [],
      cds: null,
      proteinId: null,
      exceptions: [],
      alignment: [],
    };
    models.set(key, model);
  }
  return model;
}

function addCoding(model: GeneModel, feature: GffFeature): void {
  const { start, end, phase, strand } = feature;
  if (model.cds === null) {
    model.cds = { start, end, firstPhase: phase };
    model.exceptions.push(...translationExceptions(feature));
  }
  const { cds } = model;
  if (strand === 1 ? start < cds.start : end > cds.end) cds.firstPhase = phase;
  cds.start = Math.min(cds.start, start);
  cds.end = Math.max(cds.end, end);
  model.proteinId ??= detached(versioned(feature.attribute('protein_id'), feature));
}

/** NCBI writes `transl_except=(pos:complement(19882993..19882995),aa:Sec)`. */
function translationExceptions(feature: GffFeature): GeneModel['exceptions'] {
  const text = feature.attribute('transl_except') ?? '';
  return [...text.matchAll(/pos:(.*?),aa:(\w+)/g)].map(([, location, residue]) => {
    const positions = (location.match(/\d+/g) ?? []).map(Number);
    return { start: Math.min(...positions), end: Math.max(...positions), residue: detached(residue) };
  });
}

function addAlignment(alignments: Map<string, AlignmentPart[]>, feature: GffFeature): void {
  const accession = feature.attribute('Target')?.split(' ')[0];
  if (accession === undefined) return;
  const parts = alignments.get(accession);
  if (parts) parts.push(alignmentPart(feature));
  else alignments.set(detached(accession), [alignmentPart(feature)]);
}

function alignmentPart(feature: GffFeature): AlignmentPart {
  const targetStart = Number(feature.attribute('Target')?.split(' ')[1]) || 0;
  return { start: feature.start, end: feature.end, targetStart, gap: detached(feature.attribute('Gap')) };
}

function describe(feature: GffFeature): Description {
  const first = (...names: string[]): string | null =>
    names.reduce<string | null>((value, name) => value ?? feature.attribute(name), null);
  const references = feature.attribute('Dbxref') ?? '';
  const hgncText = `${feature.attribute('hgnc_id')} ${references} ${feature.attribute('description')}`;
  return detached({
    type: feature.type,
    start: feature.start,
    end: feature.end,
    strand: feature.strand,
    parent: feature.list('Parent')[0] ?? null,
    name: feature.attribute('Name'),
    symbol: first('gene_name', 'gene'),
    accession: versioned(feature.attribute('transcript_id'), feature),
    geneId: feature.attribute('gene_id') ?? /GeneID:(\d+)/.exec(references)?.[1] ?? null,
    hgncId: /HGNC:\d+/.exec(hgncText)?.[0] ?? null,
    biotype: first('transcript_type', 'transcript_biotype', 'biotype', 'ncrna_class', 'gene_biotype'),
    tags: feature.list('tag').map((tag) => tag.replaceAll(' ', '_')),
    partnerId: /(?:RefSeq|Ensembl):((?:[NX][MR]_|ENST)[\d.]+)/.exec(references)?.[1] ?? null,
    lengthDiffers: /RefSeq transcript has .*(frameshift|indel)/.test(feature.attribute('Note') ?? ''),
  });
}

/** Ensembl keeps the version in an attribute of its own. */
function versioned(accession: string | null, feature: GffFeature): string | null {
  const version = feature.attribute('version');
  return accession === null || version === null || accession.includes('.')
    ? accession
    : `${accession}.${version}`;
}

/** A copy, because a slice of a line would keep that whole piece of the file in memory. */
function detached<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}

import { BoundedCache } from '../consequence/bounded-cache.js';
import type { NamedChange } from '../consequence/change.js';
import { genomeToTranscript } from '../consequence/mapping.js';
import { TERM, type TermSet } from '../consequence/terms.js';
import { FLANKING_TERMS, type TranscriptConsequence } from '../consequence/transcript-consequence.js';
import type { Transcript } from '../consequence/transcript.js';
import type { ByteWriter } from '../formats/byte-writer.js';
import type { Field } from '../rows/field.js';
import { readTogether } from '../rows/read-together.js';
import type { AlleleAnnotation, AnnotatedAllele } from './allele-annotation.js';
import {
  csqFields,
  type CsqOptions,
  escapeCsq,
  featureText,
  modelText,
  numbersText,
  PROTEIN_FIELDS,
  proteinText,
  sourceSections,
  TRANSCRIPT_FIELDS,
} from './csq-fields.js';

const [BAR, COMMA, UNDERSCORE, PLUS, MINUS, STAR, ONE] = Buffer.from('|,_+-*1');
const CACHED_TRANSCRIPTS = 4096;
const PLAIN_INTRON = TERM.intron_variant | TERM.NMD_transcript_variant | TERM.non_coding_transcript_variant;

/** The ASCII characters that need no escape. */
const IS_PLAIN = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(escapeCsq(String.fromCharCode(code)) === String.fromCharCode(code)),
);

const bars = (count: number): string => '|'.repeat(count);
const INTERGENIC = Buffer.from(`|intergenic_variant|MODIFIER${bars(TRANSCRIPT_FIELDS.length - 2)}`);
const NO_GENE_MODELS = Buffer.from(bars(TRANSCRIPT_FIELDS.length));

/** The bytes of a transcript's entries that do not depend on the allele. */
class EntryParts {
  readonly feature: string;
  readonly namePrefix: string;
  /** From the end of `DISTANCE` to the start of `PICK`, and the same from the end of an intron's `HGVSc`. */
  readonly model: Buffer;
  readonly intronModel: Buffer;
  /** The start of the last entry, which holds for as long as alleles stay in that intron or flank. */
  head: Buffer | null = null;
  headTerms: TermSet = 0;
  headExonIndex = 0;

  constructor(transcript: Transcript) {
    this.feature = featureText(transcript);
    this.namePrefix = `${escapeCsq(transcript.id)}:${transcript.cds ? 'c' : 'n'}.`;
    const model = `|${modelText(transcript)}|`;
    this.model = Buffer.from(model);
    this.intronModel = Buffer.from(bars(PROTEIN_FIELDS.length + 1) + model);
  }
}

/** Writes the `CSQ` field in Ensembl VEP's layout: one entry for each allele and transcript. */
export class CsqWriter {
  readonly headerLines: string[];
  private readonly sections;
  private readonly pickAll;
  private readonly trackCount: number;
  private genomicPrefix = '';
  private genomicPrefixBytes = Buffer.alloc(0);
  private readonly parts = new BoundedCache(
    CACHED_TRANSCRIPTS,
    (transcript: Transcript) => new EntryParts(transcript),
  );

  constructor(options: CsqOptions = {}) {
    const sections = sourceSections(options);
    this.pickAll = readTogether(sections.map(({ source }) => source.traits.ofAllele!));
    this.sections = sections.map(({ fields }) => ({
      read: readTogether(fields.map(({ cell }) => cell!)),
      printers: fields.map(({ printed }) => printed ?? null),
      unknown: Buffer.from(bars(fields.length)),
    }));
    this.trackCount = options.trackColumns?.length ?? 0;
    const description = `Consequence annotations from Varloom. Format: ${csqFields(options).join('|')}`;
    this.headerLines = [`##INFO=<ID=CSQ,Number=.,Type=String,Description="${description}">`];
  }

  /** Writes the value, given one annotation for each ALT. False, with nothing written, if none was annotated. */
  write(
    out: ByteWriter,
    ref: string,
    alts: readonly string[],
    annotations: readonly (AlleleAnnotation | null | undefined)[],
  ): boolean {
    const start = out.length;
    const anchored = sharesAnchor(ref, alts);
    for (let index = 0; index < alts.length; index++) {
      const annotation = annotations[index];
      if (annotation?.status !== 'annotated') continue;
      if (out.length > start) out.byte(COMMA);
      this.writeAllele(out, anchored ? alts[index].slice(1) || '-' : alts[index], index + 1, annotation);
    }
    return out.length > start;
  }

  private writeAllele(
    out: ByteWriter,
    allele: string,
    alleleNumber: number,
    annotation: AnnotatedAllele,
  ): void {
    const { consequences, shown } = annotation;
    if (consequences.length === 0) {
      out.ascii(allele);
      out.bytes(annotation.allTerms === 0 ? NO_GENE_MODELS : INTERGENIC);
      out.byte(ONE);
      return this.writeAlleleFields(out, alleleNumber, annotation);
    }
    let sharedStart = 0;
    let sharedEnd = 0;
    for (let index = 0; index < consequences.length; index++) {
      if (index > 0) out.byte(COMMA);
      out.ascii(allele);
      this.writeTranscriptFields(out, consequences[index]);
      if (consequences[index] === shown) out.byte(ONE);
      if (index === 0) {
        sharedStart = out.length;
        this.writeAlleleFields(out, alleleNumber, annotation);
        sharedEnd = out.length;
      } else {
        out.reserve(sharedEnd - sharedStart);
        out.buffer.copyWithin(out.length, sharedStart, sharedEnd);
        out.length += sharedEnd - sharedStart;
      }
    }
  }

  /** From the end of `Allele` to the start of `PICK`. Nearly all entries take one of the two short ways. */
  private writeTranscriptFields(out: ByteWriter, consequence: TranscriptConsequence): void {
    const { transcript, termSet, named } = consequence;
    const parts = this.parts.get(transcript);
    if (termSet & FLANKING_TERMS) {
      out.bytes(repeatedHead(parts, consequence));
      out.integer(consequence.distance!);
      out.bytes(parts.model);
    } else if (named && (termSet & ~PLAIN_INTRON) === 0 && termSet & TERM.intron_variant) {
      out.bytes(repeatedHead(parts, consequence));
      writeTranscriptName(out, transcript, named);
      out.bytes(parts.intronModel);
    } else {
      out.text(`${headText(parts, consequence)}${named ? parts.namePrefix : ''}`);
      if (named) writeTranscriptName(out, transcript, named);
      out.text(`|${proteinText(consequence)}|`);
      out.bytes(parts.model);
    }
  }

  /** From the end of `PICK` to the end of the entry. */
  private writeAlleleFields(out: ByteWriter, alleleNumber: number, annotation: AnnotatedAllele): void {
    out.byte(BAR);
    out.integer(alleleNumber);
    out.byte(BAR);
    this.writeGenomicName(out, annotation);
    out.byte(BAR);
    if (!annotation.hasSequence) out.ascii('no_sequence');
    const picked = this.pickAll(annotation);
    for (let index = 0; index < picked.length; index++) {
      const { read, printers, unknown } = this.sections[index];
      if (picked[index] == null) out.bytes(unknown);
      else writeValues(out, read(picked[index] as never), printers);
    }
    for (let column = 0; column < this.trackCount; column++) writeValue(out, annotation.tracks?.[column]);
  }

  private writeGenomicName(out: ByteWriter, { change, genomicPrefix }: AnnotatedAllele): void {
    const named = change.namedAlong(1);
    if (!named) return;
    if (genomicPrefix !== this.genomicPrefix) {
      this.genomicPrefix = genomicPrefix;
      this.genomicPrefixBytes = Buffer.from(escapeCsq(genomicPrefix));
    }
    out.bytes(this.genomicPrefixBytes);
    out.integer(named.low);
    if (named.high > named.low) {
      out.byte(UNDERSCORE);
      out.integer(named.high);
    }
    out.ascii(named.edit);
  }
}

function writeValues(out: ByteWriter, values: unknown[], printers: (Field['printed'] | null)[]): void {
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    const printed = printers[at];
    writeValue(out, printed && value != null ? printed(value) : value);
  }
}

function writeValue(out: ByteWriter, value: unknown): void {
  out.byte(BAR);
  if (typeof value === 'number') return Number.isInteger(value) ? out.integer(value) : out.decimal(value);
  if (value == null) return;
  const text = typeof value === 'string' ? value : String(value);
  for (let at = 0; at < text.length; at++)
    if (IS_PLAIN[text.charCodeAt(at)] !== 1) return out.text(escapeCsq(text));
  out.ascii(text);
}

/** VEP drops the first base of a record that has an indel, if all its alleles begin with it. */
function sharesAnchor(ref: string, alts: readonly string[]): boolean {
  if (alts.length === 1 && alts[0].length === ref.length) return false;
  const sequences = alts.filter((alt) => alt !== '*' && alt[0] !== '<');
  return sequences.some((alt) => alt.length !== ref.length) && sequences.every((alt) => alt[0] === ref[0]);
}

/** From the end of `Allele` to the start of `HGVSc`. */
function headText(parts: EntryParts, consequence: TranscriptConsequence): string {
  return `|${consequence.terms.join('&')}|${consequence.impact}|${parts.feature}|${numbersText(consequence)}|`;
}

function repeatedHead(parts: EntryParts, consequence: TranscriptConsequence): Buffer {
  const { termSet, exonIndex } = consequence;
  if (parts.head === null || parts.headTerms !== termSet || parts.headExonIndex !== exonIndex) {
    const rest = termSet & FLANKING_TERMS ? bars(PROTEIN_FIELDS.length + 1) : parts.namePrefix;
    parts.head = Buffer.from(headText(parts, consequence) + rest);
    parts.headTerms = termSet;
    parts.headExonIndex = exonIndex;
  }
  return parts.head;
}

function writeTranscriptName(
  out: ByteWriter,
  transcript: Transcript,
  { low, high, edit }: NamedChange,
): void {
  writePosition(out, transcript, transcript.strand === 1 ? low : high);
  if (high > low) {
    out.byte(UNDERSCORE);
    writePosition(out, transcript, transcript.strand === 1 ? high : low);
  }
  out.ascii(edit);
}

function writePosition(out: ByteWriter, transcript: Transcript, pos: number): void {
  const { base, offset, afterEnd } = genomeToTranscript(transcript, pos);
  if (afterEnd || base < 0) out.byte(afterEnd ? STAR : MINUS);
  out.integer(Math.abs(base));
  if (offset === 0) return;
  out.byte(offset > 0 ? PLUS : MINUS);
  out.integer(Math.abs(offset));
}

import { Problem } from '../../../common/problem.js';
import { lineBatches, type TextSource } from '../text/lines.js';

/** A `cds` that was not recognised would leave its transcript non-coding. */
const USUAL_SPELLINGS = new Map(['CDS', 'exon', 'mRNA', 'gene'].map((type) => [type.toLowerCase(), type]));

/** One line of a GFF3 file. Attributes are found when asked for, since most are never read. */
export class GffFeature {
  constructor(
    readonly seqid: string,
    readonly type: string,
    readonly start: number,
    readonly end: number,
    readonly strand: 1 | -1,
    readonly phase: number,
    private readonly attributes: string,
  ) {}

  attribute(name: string): string | null {
    const raw = this.raw(name);
    return raw === null ? null : unescaped(raw);
  }

  /** The values of an attribute that takes several. */
  list(name: string): string[] {
    return this.raw(name)?.split(',').map(unescaped) ?? [];
  }

  private raw(name: string): string | null {
    const { attributes } = this;
    const key = `${name}=`;
    for (let at = attributes.indexOf(key); at >= 0; at = attributes.indexOf(key, at + 1)) {
      if (at > 0 && attributes[at - 1] !== ';' && !attributes.endsWith('; ', at)) continue;
      const end = attributes.indexOf(';', at);
      return attributes.slice(at + key.length, end < 0 ? undefined : end).trim() || null;
    }
    return null;
  }
}

function unescaped(value: string): string {
  if (!value.includes('%')) return value;
  return value.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}

/** The features of a GFF3 file, many at a time. */
export async function* gffFeatures(
  source: TextSource,
  onComment?: (line: string) => void,
): AsyncGenerator<GffFeature[]> {
  let lineNumber = 0;
  for await (const batch of lineBatches(source)) {
    const features: GffFeature[] = [];
    for (const line of batch) {
      lineNumber++;
      if (line.startsWith('##FASTA')) return yield features;
      if (line.startsWith('#')) onComment?.(line);
      else if (line.trim() !== '') features.push(parseFeature(line, source.name, lineNumber));
    }
    yield features;
  }
}

function parseFeature(text: string, file: string, line: number): GffFeature {
  const refuse = (fault: string): Problem =>
    new Problem('invalid_reference_source', `${file}, line ${line}: ${fault}`, { line });
  const columns = text.split('\t');
  if (columns.length < 9)
    throw refuse(`GFF3 has 9 tab-separated columns, and this line has ${columns.length}.`);
  const [seqid, , written, startText, endText, , strand, phase, attributes] = columns;
  const [start, end] = [Number(startText), Number(endText)];
  if (!Number.isInteger(start) || !Number.isInteger(end) || end < start) {
    throw refuse('the start and end must be whole numbers, with the start first.');
  }
  const type = USUAL_SPELLINGS.get(written.toLowerCase()) ?? written;
  if (start < 1 && (type === 'exon' || type === 'CDS'))
    throw refuse('GFF3 counts from 1, and this line starts before that.');
  if (attributes.startsWith('gene_id "')) throw refuse("this is GTF. Use the provider's GFF3 file.");
  return new GffFeature(seqid, type, start, end, strand === '-' ? -1 : 1, Number(phase) || 0, attributes);
}

export const FIXED_COLUMNS = ['#CHROM', 'POS', 'ID', 'REF', 'ALT', 'QUAL', 'FILTER', 'INFO'];

export interface FieldDefinition {
  id: string;
  /** A count, or `A`, `R`, `G` or `.`. */
  number: string;
  type: string;
  description: string;
}

export interface ContigDefinition {
  name: string;
  length: number | null;
}

/** The `##` lines and the `#CHROM` line of a VCF. It takes them as they are; `headerWarnings` judges them. */
export class VcfHeader {
  readonly samples: string[];
  private parsed: Definitions | null = null;

  /** `metaLines` keep their `##` and have no line end; `columns` are the cells of the `#CHROM` line. */
  constructor(
    readonly metaLines: string[],
    readonly columns: string[] = FIXED_COLUMNS,
  ) {
    this.samples = columns.slice(FIXED_COLUMNS.length + 1);
  }

  /** Reads the header lines of `text`, and ignores any records after them. */
  static parse(text: string): VcfHeader {
    const lines = text.split(/\r?\n/);
    return new VcfHeader(
      lines.filter((line) => line.startsWith('##')),
      lines.find((line) => line.startsWith('#CHROM'))?.split('\t'),
    );
  }

  get info(): ReadonlyMap<string, FieldDefinition> {
    return this.definitions.INFO;
  }

  get format(): ReadonlyMap<string, FieldDefinition> {
    return this.definitions.FORMAT;
  }

  get filters(): ReadonlySet<string> {
    return this.definitions.filters;
  }

  get contigs(): ReadonlyMap<string, ContigDefinition> {
    return this.definitions.contigs;
  }

  /** Such as `4.2`, or null where the file does not say. */
  get version(): string | null {
    return /^VCFv(\d+\.\d+)/.exec(this.values('fileformat')[0] ?? '')?.[1] ?? null;
  }

  /** The value of every `##key=value` line. */
  values(key: string): string[] {
    const prefix = `##${key}=`;
    return this.metaLines.filter((line) => line.startsWith(prefix)).map((line) => line.slice(prefix.length));
  }

  toString(): string {
    return [...this.metaLines, this.columns.join('\t'), ''].join('\n');
  }

  /** Read on first use, since a header may list thousands of contigs. */
  private get definitions(): Definitions {
    return (this.parsed ??= readDefinitions(this.metaLines));
  }
}

interface Definitions {
  INFO: Map<string, FieldDefinition>;
  FORMAT: Map<string, FieldDefinition>;
  filters: Set<string>;
  contigs: Map<string, ContigDefinition>;
}

/** Where an ID is defined twice, the first stands. */
function readDefinitions(metaLines: string[]): Definitions {
  const found: Definitions = { INFO: new Map(), FORMAT: new Map(), filters: new Set(), contigs: new Map() };
  for (const { kind, fields } of metaLines.flatMap((line) => parseStructuredLine(line) ?? [])) {
    const id = fields.get('ID');
    if (id === undefined) continue;
    if (kind === 'FILTER') found.filters.add(id);
    if (kind === 'contig' && !found.contigs.has(id)) {
      const length = fields.get('length') ?? '';
      found.contigs.set(id, { name: id, length: /^\d+$/.test(length) ? Number(length) : null });
    }
    if ((kind === 'INFO' || kind === 'FORMAT') && !found[kind].has(id)) {
      found[kind].set(id, {
        id,
        number: fields.get('Number') ?? '.',
        type: fields.get('Type') ?? 'String',
        description: fields.get('Description') ?? '',
      });
    }
  }
  return found;
}

export interface StructuredLine {
  kind: string;
  fields: Map<string, string>;
}

/** Reads `##kind=<key=value,key="quoted value">`. Null for any other line, or one that is malformed. */
export function parseStructuredLine(line: string): StructuredLine | null {
  const opening = /^##([^=]+)=</.exec(line);
  const closing = line.trimEnd().length - 1;
  if (!opening || line[closing] !== '>') return null;
  const body = line.slice(opening[0].length, closing);
  const pair = /([^=,"]+)=(?:"([^"\\]*(?:\\.[^"\\]*)*)" *|(\[[^\]]*\]|[^,"]*))(?:,|$)/y;
  const fields = new Map<string, string>();
  while (pair.lastIndex < body.length) {
    const match = pair.exec(body);
    if (!match) return null;
    fields.set(match[1].trim(), match[2]?.replace(/\\(["\\])/g, '$1') ?? match[3].trim());
  }
  return { kind: opening[1], fields };
}

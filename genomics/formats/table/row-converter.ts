import { isInputProblem } from '../../../common/problem.js';
import { excerpt } from '../../variant/hgvs/name.js';
import { encodeCells, ROW_KEY, UNPLACED_CONTIG, type Unresolved, UNRESOLVED_KEY } from './carrier.js';
import { isMissing, looksLikeDate } from './cells.js';
import {
  callInColumns,
  callOfRow,
  findSampleColumns,
  isReferenceCall,
  NO_CALL,
  type SampleColumns,
} from './genotypes.js';
import type { Role } from './headers.js';
import { cellOf, type Layout } from './layout.js';
import type { TableRecord } from './records.js';
import type { RowVariants } from './row-variants.js';
import { NoVariantInRow } from './rsid-site.js';
import type { Site } from './site.js';
import type { OutputRecord } from './vcf-output.js';
import type { LineWarnings } from './line-warnings.js';

/** The roles whose cells become CHROM, POS, REF and ALT, and so are not carried in `extra`. */
const VCF_ROLES: Role[] = ['chrom', 'pos', 'ref', 'alt'];
const UNNAMED_SAMPLE = 'sample';
const NO_VARIANT_COLUMNS: Unresolved = {
  code: 'no_variant_columns',
  detail: 'The table has no variant columns.',
};

/** Turns rows into VCF records. `variants` is null for a table without variant columns. */
export class RowConverter {
  readonly carriedHeaders: string[];
  /** Null where each row names its own sample. */
  readonly samples: string[] | null;
  rows = 0;
  unresolvedRows = 0;
  private readonly consumed: number[];
  private readonly sampleColumns: SampleColumns[];

  constructor(
    private readonly headers: string[],
    private readonly layout: Layout,
    private readonly variants: RowVariants | null,
    private readonly warnings: LineWarnings,
  ) {
    this.consumed = layout.hasCoordinates ? VCF_ROLES.flatMap((role) => layout.columns[role] ?? []) : [];
    this.carriedHeaders = this.carried(headers);
    this.sampleColumns = variants ? findSampleColumns(headers) : [];
    const namesSamples =
      variants !== null &&
      this.sampleColumns.length === 0 &&
      (layout.columns.sample !== undefined || layout.isArrayExport);
    this.samples = namesSamples ? null : this.sampleColumns.map(({ name }) => name);
  }

  convert({ cells, line }: TableRecord): OutputRecord {
    this.rows++;
    const cell = (role: Role) => cellOf(this.layout, cells, role);
    if (looksLikeDate(cell('gene'))) {
      const message = `The gene "${cell('gene')}" looks like a symbol that a spreadsheet turned into a date. It was kept as text; annotation takes the gene from the position.`;
      this.warnings.add({ code: 'gene_turned_into_date', message }, line);
    }
    const carried = this.carried(cells);
    const row = carried.some(Boolean) ? [`${ROW_KEY}=${encodeCells(carried)}`] : [];
    const site = this.siteOf(cells, line);
    if ('detail' in site) {
      this.unresolvedRows++;
      const info = [`${UNRESOLVED_KEY}=${encodeCells([site.code, site.detail])}`, ...row].join(';');
      const fixed = `${UNPLACED_CONTIG}\t0\t.\tN\t.\t.\t.\t${info}`;
      return { fixed, calls: this.sampleColumns.map(() => NO_CALL), rowCall: null };
    }

    const id =
      /^\w[\w.:;,-]*$/.test(cell('id')) && !/^novel$/i.test(cell('id'))
        ? cell('id').replaceAll(',', ';')
        : '.';
    const qual = /^\d+([.,]\d+)?$/.test(cell('qual')) ? cell('qual').replace(',', '.') : '.';
    const filter = cell('filter')
      .replace(/[,;] ?/g, ';')
      .replace(/[\s\p{Cc}]/gu, '_');
    const info =
      [...(site.end === undefined ? [] : [`END=${site.end}`]), ...(site.info ?? []), ...row].join(';') || '.';
    const [shownId, shownFilter] = [id, filter].map((text) => (isMissing(text) ? '.' : text));
    const named = this.layout.isArrayExport ? UNNAMED_SAMPLE : cell('sample');
    const sample = this.samples === null ? named.replace(/[\s\p{Cc}]+/gu, ' ') : '';
    if (this.samples?.length === 0 && isReferenceCall(this.layout, cells, site)) {
      const message = `The genotype "${excerpt(cell('genotype'))}" has no alternate allele. The row is listed although nobody carries its variant.`;
      this.warnings.add({ code: 'reference_genotypes', message }, line);
    }
    return {
      fixed: [site.chrom, site.pos, shownId, site.ref, site.alt, qual, shownFilter, info].join('\t'),
      calls: this.sampleColumns.map((columns) => callInColumns(columns, cells, site)),
      rowCall: isMissing(sample) ? null : { sample, call: this.callOf(cells, site, line) },
    };
  }

  private callOf(cells: string[], site: Site, line: number): string {
    const call = callOfRow(this.layout, cells, site);
    if (call !== null) return call;
    const message = `"${excerpt(cellOf(this.layout, cells, 'genotype'))}" is no genotype such as 0/1, G/A or het, so the sample has no call there.`;
    this.warnings.add({ code: 'genotype_not_read', message }, line);
    return NO_CALL;
  }

  private carried(cells: string[]): string[] {
    return cells.filter((_, index) => !this.consumed.includes(index));
  }

  private siteOf(cells: string[], line: number): Site | Unresolved {
    if (!this.variants) return NO_VARIANT_COLUMNS;
    try {
      const site = this.variants.read(cells);
      for (const warning of site.warnings) this.warnings.add(warning, line);
      return site;
    } catch (error) {
      if (!isInputProblem(error)) throw error;
      const message = `${error.message} The row was kept without a variant.`;
      if (error instanceof NoVariantInRow) this.warnings.add({ code: 'reference_genotypes', message }, line);
      else this.warnings.add({ code: 'unresolved_rows', message }, line, error.code);
      // These cells are carried nowhere else.
      const written = this.consumed
        .map((index) => `${this.headers[index]}=${excerpt(cells[index])}`)
        .join(', ');
      return { code: error.code, detail: `Line ${line}${written && ` (${written})`}: ${error.message}` };
    }
  }
}

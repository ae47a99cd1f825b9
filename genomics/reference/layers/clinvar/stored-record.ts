import { BoundedCache } from '../../../consequence/bounded-cache.js';
import type { Allele } from '../../allele.js';
import type { AlleleTable } from '../../alleles/allele-store.js';
import type { Block } from '../../table/block.js';
import { decodeCount } from '../../table/values.js';
import { classOf, parseConditions, parseConflicts, readable, starsOf } from './assertions.js';
import type { ClinvarClass, ClinvarCondition, ClinvarRecord, SomaticAssertion } from './record.js';

export const COLUMN = { variationId: 1, significance: 2, reviewStatus: 3, stars: 4 };
export const DETAILS_COLUMN = 1;
/** CLNDN, a tab, and CLNDISDB. */
export const CONDITIONS_COLUMN = 2;
export const SHAPE = { numberColumns: 5, textColumns: 3, blockRows: 1024 };

/** The details column holds these INFO values, parted by tabs. */
export const DETAIL_KEYS = [
  ...['CLNSIGCONF', 'GENEINFO', 'MC', 'RS'],
  ...['ONC', 'ONCREVSTAT', 'ONCDN', 'ONCDISDB', 'SCI', 'SCIREVSTAT', 'SCIDN', 'SCIDISDB'],
];

// A gene's records repeat a few values, and classification reads them all.
const classes = new BoundedCache(1000, classOf);
const conditionLists = new BoundedCache(4000, (text: string) => {
  const [names, identifiers = ''] = text.split('\t');
  return parseConditions(names, identifiers);
});

export function listOf(value: string): string[] {
  return value === '' ? [] : value.split(/[|,]/);
}

/** Reads each field from its column when it is asked for. Spreading it gives only the allele. */
export class StoredClinvarRecord implements ClinvarRecord {
  constructor(
    private readonly block: Block,
    private readonly row: number,
    private readonly table: AlleleTable,
    readonly allele: Allele,
  ) {}

  get variationId(): number | null {
    return decodeCount(this.block.number(COLUMN.variationId, this.row));
  }

  get significance(): string | null {
    return this.table.word(this.block.number(COLUMN.significance, this.row));
  }

  get classification(): ClinvarClass {
    return classes.get(this.significance ?? '');
  }

  get reviewStatus(): string | null {
    const status = this.table.word(this.block.number(COLUMN.reviewStatus, this.row));
    return status && readable(status);
  }

  get stars(): number {
    return this.block.number(COLUMN.stars, this.row);
  }

  get conflicts(): ClinvarRecord['conflicts'] {
    return parseConflicts(this.detail('CLNSIGCONF'));
  }

  get conditions(): readonly ClinvarCondition[] {
    return conditionLists.get(this.block.text(CONDITIONS_COLUMN, this.row));
  }

  get genes(): string[] {
    return listOf(this.detail('GENEINFO')).map((gene) => gene.split(':')[0]);
  }

  get molecularConsequences(): string[] {
    return listOf(this.detail('MC')).filter((part) => !part.startsWith('SO:'));
  }

  get rsids(): string[] {
    return listOf(this.detail('RS')).map((number) => `rs${number}`);
  }

  get oncogenicity(): SomaticAssertion | null {
    return this.somatic('ONC');
  }

  get somaticImpact(): SomaticAssertion | null {
    return this.somatic('SCI');
  }

  get release(): string {
    return this.table.release;
  }

  private detail(key: string): string {
    return this.block.text(DETAILS_COLUMN, this.row).split('\t')[DETAIL_KEYS.indexOf(key)] ?? '';
  }

  private somatic(key: 'ONC' | 'SCI'): SomaticAssertion | null {
    const significance = this.detail(key);
    if (significance === '') return null;
    return {
      significance,
      stars: starsOf(this.detail(`${key}REVSTAT`)),
      conditions: parseConditions(this.detail(`${key}DN`), this.detail(`${key}DISDB`)),
    };
  }
}

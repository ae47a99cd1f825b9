import type { Warning } from '../../../common/warning.js';
import type { VcfRecord } from '../../formats/vcf/record.js';
import type { Sample } from '../assay.js';
import { alleleNumbers } from '../calls/call.js';
import { CALLABLE_DEPTH } from './coverage.js';

const MIN_SITES = 10;
/** Errors fall on both samples alike, so the normal's own alleles must far outnumber the tumour's. */
const EXCESS = 3;
/** Alleles that a pure tumour has lost are on half of the normal's reads; somatic ones are mostly on fewer. */
const BELOW_INHERITED = 0.4;

/** Looks for a pair whose roles are swapped. Its genotypes match, and all its somatic calls are filtered as germline. */
export class RoleTally {
  private readonly columns: number[];
  private somatic = 0;
  private readonly normalOnly = { sites: 0, reads: 0, depth: 0 };

  constructor(private readonly samples: Sample[]) {
    this.columns = ['tumor', 'normal'].map((role) => samples.findIndex((sample) => sample.role === role));
  }

  add(record: VcfRecord): void {
    if (this.columns.includes(-1)) return;
    if (record.filter === 'PASS') this.somatic++;
    if (record.filter !== 'germline') return;
    const [tumour, normal] = this.columns.map((column) => alleleNumbers(record, column, 'AD') ?? [0, 0]);
    if (tumour[1] > 0 || tumour[0] < CALLABLE_DEPTH) return;
    this.normalOnly.sites++;
    this.normalOnly.reads += normal[1];
    this.normalOnly.depth += normal[0] + normal[1];
  }

  warnings(): Warning[] {
    const { sites, reads, depth } = this.normalOnly;
    if (sites < Math.max(MIN_SITES, EXCESS * this.somatic) || reads >= BELOW_INHERITED * depth) return [];
    const [tumour, normal] = this.columns.map((column) => this.samples[column].label);
    const message = `The normal, ${normal}, has ${sites} substitutions that ${tumour} lacks, on too few reads to be inherited. Check whether the tumour and the normal are swapped.`;
    return [{ code: 'tumor_normal_swapped', message, count: sites }];
  }
}

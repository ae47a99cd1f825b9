import type { VcfRecord } from '../../formats/vcf/record.js';
import {
  type RelatednessCheck,
  type Relation,
  RelationTally,
  type SiteCall,
  siteCall,
} from '../../inheritance/relatedness.js';
import type { Sample } from '../assay.js';
import { alleleNumbers } from '../calls/call.js';
import { alleleIndexes } from '../calls/germline.js';

/** Tests the relationships and roles of a calling job's samples against its records. */
export class RelatednessTally {
  private readonly tally: RelationTally;

  constructor(private readonly samples: Sample[]) {
    this.tally = new RelationTally(
      relationsOf(samples),
      samples.map(({ label }) => label),
    );
  }

  add(record: VcfRecord): void {
    if (this.samples.length < 2) return;
    this.tally.add(
      record,
      this.samples.map((_, column) => callOf(record, column)),
    );
  }

  finish(): RelatednessCheck[] {
    return this.tally.finish();
  }
}

function relationsOf(samples: Sample[]): Relation[] {
  const columnsOf = (...relationships: string[]): number[] =>
    samples.flatMap(({ relationship }, column) =>
      relationships.includes(relationship ?? '') ? [column] : [],
    );
  const parents = columnsOf('mother', 'father');
  const relations: Relation[] = [];
  for (const child of columnsOf('proband', 'sibling')) {
    for (const parent of parents) {
      relations.push({ check: 'parent_child', columns: [parent, child] });
      relations.push({ check: 'distinct_people', columns: [parent, child] });
    }
    if (parents.length === 2) relations.push({ check: 'trio', columns: [...parents, child] });
  }
  if (parents.length === 2) relations.push({ check: 'distinct_people', columns: parents });
  const pair = ['tumor', 'normal'].map((role) => samples.findIndex((sample) => sample.role === role));
  if (!pair.includes(-1)) relations.push({ check: 'tumor_normal', columns: pair });
  return relations;
}

function callOf(record: VcfRecord, column: number): SiteCall {
  const alleles = alleleIndexes(record.sampleField(column, 'GT'));
  const passes = record.filter === null || record.filter === 'PASS';
  return siteCall(passes && alleles?.length === 2 ? alleles[0] + alleles[1] : null, {
    depth: Number(record.sampleField(column, 'DP')),
    quality: Number(record.sampleField(column, 'GQ') ?? Infinity),
    reads: alleleNumbers(record, column, 'AD'),
  });
}

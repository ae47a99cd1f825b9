import { writeFile } from 'node:fs/promises';
import type { NewCaseBody } from '../../api/cases/schemas.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { writeDemoVcf } from '../../genomics/reference/demo/index.js';
import { transcriptsLayer } from '../../genomics/reference/layers/transcripts/index.js';

const EXAMPLE_VARIANTS = 20;
const TRANSITIONS: Record<string, string> = { A: 'G', G: 'A', C: 'T', T: 'C' };

/** The family of the demo genome's VCF. */
export const DEMO_CASE: NewCaseBody = {
  name: 'Demo family',
  indication: 'Seizures and developmental delay',
  secondary_findings: false,
  people: [
    {
      id: 'proband',
      affected: true,
      mother: 'mother',
      father: 'father',
      phenotype_terms: ['HP:0001250', 'HP:0001263'],
    },
    { id: 'mother', sex: 'female', affected: false },
    { id: 'father', sex: 'male', affected: false },
  ],
};

/** A small VCF that the bundle can annotate: the demo family, or else made-up calls in its first coding genes. */
export async function writeExampleVcf(bundle: Bundle, path: string): Promise<void> {
  if (bundle.synthetic) return writeDemoVcf(path);
  const header = [
    '##fileformat=VCFv4.2',
    '##source=made-up calls',
    '#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO',
  ];
  await writeFile(path, [...header, ...exampleRecords(bundle), ''].join('\n'));
}

function exampleRecords(bundle: Bundle): Set<string> {
  const { genome } = bundle;
  const records = new Set<string>();
  for (const contig of genome.contigs) {
    for (const region of genome.sequenceRegions(contig)) {
      const transcripts = bundle.layer(transcriptsLayer)?.overlapping(contig, region.start, region.end) ?? [];
      for (const pos of transcripts.flatMap(({ cds }) => (cds ? cds.start + 4 : []))) {
        const ref = genome.bases(contig, pos, pos);
        if (ref in TRANSITIONS)
          records.add([contig.name, pos, '.', ref, TRANSITIONS[ref], '.', '.', '.'].join('\t'));
        if (records.size === EXAMPLE_VARIANTS) return records;
      }
    }
  }
  return records;
}

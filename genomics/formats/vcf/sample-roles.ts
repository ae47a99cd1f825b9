import type { VcfHeader } from './header.js';

export type SampleRoles = [sample: string, role: 'tumor' | 'normal'][];

/** Mutect2's lines, old and new, and the PEDIGREE line of the VCF specification, whose `Derived` 4.3 calls `ID`. */
const STATEMENTS: [RegExp, 'tumor' | 'normal'][] = [
  [/^##tumou?r_sample=(.+)$/i, 'tumor'],
  [/^##normal_sample=(.+)$/i, 'normal'],
  [/^##SAMPLE=<ID=TUMOU?R,(?:.*,)?SampleName=([^,>]+)/i, 'tumor'],
  [/^##SAMPLE=<ID=NORMAL,(?:.*,)?SampleName=([^,>]+)/i, 'normal'],
  [/^##PEDIGREE=<(?=.*\bOriginal=)(?:.*,)?(?:Derived|ID)=([^,>]+)/, 'tumor'],
  [/^##PEDIGREE=<(?:.*,)?Original=([^,>]+)/, 'normal'],
];

/** The roles that the header states, or that the columns have as their names, as Strelka's and VarScan's do. */
export function sampleRoles({ metaLines, samples }: VcfHeader): SampleRoles {
  const stated = STATEMENTS.flatMap(([pattern, role]) =>
    metaLines.flatMap((line): SampleRoles => {
      const sample = pattern.exec(line)?.[1].trim();
      return sample !== undefined && samples.includes(sample) ? [[sample, role]] : [];
    }),
  );
  if (stated.length > 0) return stated;
  const [tumour, normal] = [/^tumou?r$/i, /^normal$/i].map((name) =>
    samples.find((sample) => name.test(sample)),
  );
  if (tumour === undefined) return [];
  return normal === undefined
    ? [[tumour, 'tumor']]
    : [
        [tumour, 'tumor'],
        [normal, 'normal'],
      ];
}

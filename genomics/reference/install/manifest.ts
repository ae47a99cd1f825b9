import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { ASSEMBLIES } from '../../../common/assembly.js';
import { messageOf, Problem } from '../../../common/problem.js';
import { decodeText } from '../../../common/text.js';
import { type InstallPlan, isUrl, type SourcePlan } from './plan.js';

const location = z.string().min(1);
const source = z.union([location, z.strictObject({ path: location, covers: location.optional() })]);
const sources = z.union([source, z.array(source)], {
  error: 'expected a path, a URL, { "path", "covers" } or a list of those',
});

const manifestSchema = z.object({
  assembly: z.enum(ASSEMBLIES),
  sources: z
    .record(z.string(), sources)
    .refine(({ fasta }) => [fasta ?? []].flat().length > 0, 'a "fasta" is required'),
});

export async function readManifest(path: string): Promise<InstallPlan> {
  let document: unknown;
  try {
    document = JSON.parse(decodeText(await readFile(path)));
  } catch (error) {
    throw new Problem(
      'invalid_configuration',
      `The manifest ${path} cannot be read as JSON: ${messageOf(error)}`,
    );
  }
  const parsed = manifestSchema.safeParse(document);
  if (!parsed.success) {
    const faults = parsed.error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`);
    throw new Problem('invalid_configuration', `The manifest ${path} is invalid. ${faults.join('; ')}.`);
  }

  const locate = (written: string): string => (isUrl(written) ? written : resolve(dirname(path), written));
  const planSource = (given: z.infer<typeof source>): SourcePlan =>
    typeof given === 'string'
      ? { location: locate(given) }
      : { location: locate(given.path), covers: given.covers && locate(given.covers) };
  const layers = Object.entries(parsed.data.sources)
    .map(([name, given]) => [name, [given].flat().map(planSource)] as const)
    .filter(([, planned]) => planned.length > 0);
  return {
    assembly: parsed.data.assembly,
    profile: null,
    synthetic: false,
    layers: Object.fromEntries(layers),
  };
}

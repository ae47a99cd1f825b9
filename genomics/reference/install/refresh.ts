import type { Assembly } from '../../../common/assembly.js';
import { Problem } from '../../../common/problem.js';
import { canonicalContigName } from '../assemblies.js';
import type { BundleDescription } from '../description.js';
import { mirrored } from '../providers/index.js';
import { downloadsDirectory } from './cache-folders.js';
import { locateSources } from './locate.js';
import { LAYERS } from './registry.js';
import { currentBundle, deriveBundle } from './tracks.js';

/** ClinVar's, HPO's and ClinGen's, which change from month to month. */
const CHANGING_LAYERS = ['clinvar', 'hpo', 'disease_annotations', 'gene_validity', 'dosage'];

/** Makes a new current bundle with the providers' newest files of those layers. Any failure leaves the present one. */
export async function refreshBundle(
  home: string,
  assembly: Assembly,
  signal: AbortSignal,
): Promise<BundleDescription> {
  const base = currentBundle(home, assembly);
  const { genome } = base;
  const { synthetic, partial, layers: installed } = base.describe();
  if (synthetic)
    throw new Problem(
      'conflict',
      'The demo genome has no providers. Run "varloom data install" for real data.',
    );
  const loci = partial
    ? genome.contigs.flatMap((contig) =>
        genome
          .sequenceRegions(contig)
          .map(({ start, end }) => ({ chrom: canonicalContigName(assembly, contig.name), start, end })),
      )
    : undefined;
  const layers = LAYERS.filter(({ name }) => CHANGING_LAYERS.includes(name) && name in installed);
  return deriveBundle(
    home,
    base,
    layers.map(({ name }) => name),
    async (draft) => {
      for (const layer of layers) {
        const plans = layer.download!.sources({
          assembly,
          extent: partial ? 'panel' : 'genome',
          loci,
          coding: [],
          added: [],
        });
        const { sources, errors } = await locateSources(plans.map(mirrored), {
          assembly,
          downloads: downloadsDirectory(home),
          signal,
        });
        try {
          if (errors.length > 0) throw errors[0];
          await draft.addLayer(layer, { sources, signal });
        } finally {
          for (const source of sources) await source.release();
        }
      }
    },
  );
}

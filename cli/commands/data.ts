import { type Command, Option } from 'commander';
import { ASSEMBLIES, type Assembly } from '../../common/assembly.js';
import { varloomHome } from '../../common/paths.js';
import { Problem } from '../../common/problem.js';
import { installBundle } from '../../genomics/reference/install.js';
import { readManifest } from '../../genomics/reference/install/manifest.js';

export function register(program: Command): void {
  const data = program.command('data').description('install and choose reference data');
  data
    .command('install')
    .description('build a reference bundle and make it current')
    .addOption(new Option('--assembly <name>').choices(ASSEMBLIES))
    .requiredOption('--from <manifest>', 'build from the files or URLs that a manifest names')
    .action(async ({ assembly, from }: { assembly?: Assembly; from: string }) => {
      const plan = await readManifest(from);
      if (assembly !== undefined && assembly !== plan.assembly) {
        throw new Problem(
          'assembly_mismatch',
          `${from} is a manifest for ${plan.assembly}, not ${assembly}.`,
        );
      }
      const result = await installBundle(varloomHome(), plan, { onLayer: (name) => console.error(name) });
      for (const { layer, detail } of result.failures) console.error(`${layer} failed: ${detail}`);
      for (const layer of result.unknownLayers)
        console.error(`${layer} is no known layer, and was left out.`);
      console.log(result.bundle.id);
      if (result.failures.length > 0) process.exitCode = 1;
    });
}

import { type Command, Option } from 'commander';
import { ASSEMBLIES, type Assembly } from '../../common/assembly.js';
import { varloomHome } from '../../common/paths.js';
import { Problem } from '../../common/problem.js';
import type { BundleDescription } from '../../genomics/reference/description.js';
import { directoryBytes, formatBytes } from '../../genomics/reference/install/disk-space.js';
import { packBundle } from '../../genomics/reference/install/pack.js';
import { refreshBundle } from '../../genomics/reference/install/refresh.js';
import { addTrack, removeTrack } from '../../genomics/reference/install/tracks.js';
import {
  bundleDirectory,
  currentBundleId,
  listBundles,
  removeBundle,
  useBundle,
} from '../../genomics/reference/library.js';
import { DOWNLOADS } from '../../genomics/reference/providers/index.js';
import { trackNames } from '../../genomics/reference/tracks.js';
import { registerInstall } from '../data/install.js';
import { nameList, untilInterrupted } from '../data/options.js';
import { finishedJobsUsing, shareCurrentBundle } from '../service-bundles.js';
import { printRows } from '../table.js';

const assemblyOption = (): Option => new Option('--assembly <name>').choices(ASSEMBLIES).default('GRCh38');

export function register(program: Command): void {
  const data = program.command('data').description('install and choose reference data');
  registerInstall(data);

  data
    .command('list')
    .description('list the installed bundles')
    .option('--json', 'with every layer, source and release')
    .action(({ json }: { json?: boolean }) => list(varloomHome(), json));

  data
    .command('layers')
    .description('list the layers that can be fetched, with their profiles and licences')
    .action(() =>
      printRows(
        [...DOWNLOADS].map(([layer, { profiles, licence }]) => ({
          layer,
          profiles: profiles === undefined ? 'all' : profiles.join(', ') || 'only with --with',
          licence,
        })),
      ),
    );

  data
    .command('use <id>')
    .description('give new jobs this bundle; running jobs keep theirs')
    .action((id: string) => announce(useBundle(varloomHome(), id)));

  data
    .command('pack <id> <file>')
    .description('write a bundle to one file, which "data install --from" takes on another machine')
    .action((id: string, file: string) => packBundle(varloomHome(), id, file));

  data
    .command('remove <id>')
    .description('delete a bundle')
    .option('--force', 'even if it is current')
    .action(async (id: string, { force }: { force?: boolean }) => {
      if (!force) refuseIfCurrent(varloomHome(), id);
      const jobIds = await finishedJobsUsing(id);
      removeBundle(varloomHome(), id);
      if (jobIds.length > 0) {
        console.error(
          `These finished jobs used ${id}. Their results, verdicts and issued reports stay. Reanalyze a job to work on it with the current bundle.\n${jobIds.join('\n')}`,
        );
      }
    });

  data
    .command('add-track <name> <file>')
    .description("make a bundle of the current one and a lab's own VCF or BED file")
    .addOption(assemblyOption())
    .option('--fields <keys>', 'the INFO fields of a VCF to show', nameList)
    .action(
      (
        name: string,
        location: string,
        { assembly, fields = [] }: { assembly: Assembly; fields?: string[] },
      ) =>
        untilInterrupted(async (signal) =>
          announce(await addTrack(varloomHome(), { assembly, name, location, fields }, signal)),
        ),
    );

  data
    .command('update')
    .description("make a bundle of the current one with the providers' newest ClinVar, HPO and ClinGen files")
    .addOption(assemblyOption())
    .action(({ assembly }: { assembly: Assembly }) =>
      untilInterrupted(async (signal) => announce(await refreshBundle(varloomHome(), assembly, signal))),
    );

  data
    .command('remove-track <name>')
    .description('make a bundle of the current one without a track')
    .addOption(assemblyOption())
    .action(async (name: string, { assembly }: { assembly: Assembly }) =>
      announce(await removeTrack(varloomHome(), assembly, name)),
    );
}

function list(home: string, json = false): void {
  const bundles = listBundles(home);
  if (json) return console.log(JSON.stringify(bundles, null, 2));
  if (bundles.length === 0) console.error('No reference data is installed. Run "varloom data install".');
  printRows(
    bundles.map((bundle) => ({
      id: bundle.id,
      assembly: bundle.assembly,
      current: bundle.current ? 'yes' : 'no',
      sequence: bundle.synthetic ? 'synthetic' : bundle.partial ? 'partial' : 'whole',
      layers: Object.keys(bundle.layers).length,
      tracks: trackNames(bundle).join(',') || null,
      size: formatBytes(directoryBytes(bundleDirectory(home, bundle.id))),
      installed: bundle.created_at.slice(0, 10),
    })),
  );
}

function refuseIfCurrent(home: string, id: string): void {
  if (!ASSEMBLIES.some((assembly) => currentBundleId(home, assembly) === id)) return;
  throw new Problem(
    'conflict',
    `${id} is the current bundle. Choose another with "varloom data use", or add --force.`,
  );
}

async function announce({ id, assembly }: BundleDescription): Promise<void> {
  await shareCurrentBundle(assembly);
  console.log(id);
}

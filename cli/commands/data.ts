import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { ASSEMBLIES, type Assembly } from '../../common/assembly.js';
import { varloomHome } from '../../common/paths.js';
import { Problem } from '../../common/problem.js';
import { directoryBytes, formatBytes } from '../../genomics/reference/install/disk-space.js';
import { addTrack, removeTrack } from '../../genomics/reference/install/tracks.js';
import {
  bundleDirectory,
  currentBundleId,
  listBundles,
  removeBundle,
  useBundle,
} from '../../genomics/reference/library.js';
import { trackNames } from '../../genomics/reference/tracks.js';
import { countUnfinishedJobs } from '../../storage/bundles/bundle-users.js';
import { registerInstall } from '../data/install.js';
import { nameList, untilInterrupted } from '../data/options.js';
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
    .command('use <id>')
    .description('give new jobs this bundle; running jobs keep theirs')
    .action((id: string) => useBundle(varloomHome(), id));

  data
    .command('remove <id>')
    .description('delete a bundle')
    .option('--force', 'even if it is current, or an unfinished job uses it')
    .action(async (id: string, { force }: { force?: boolean }) => {
      if (!force) await requireUnused(varloomHome(), id);
      removeBundle(varloomHome(), id);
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
          console.log((await addTrack(varloomHome(), { assembly, name, location, fields }, signal)).id),
        ),
    );

  data
    .command('remove-track <name>')
    .description('make a bundle of the current one without a track')
    .addOption(assemblyOption())
    .action(async (name: string, { assembly }: { assembly: Assembly }) =>
      console.log((await removeTrack(varloomHome(), assembly, name)).id),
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

async function requireUnused(home: string, id: string): Promise<void> {
  if (ASSEMBLIES.some((assembly) => currentBundleId(home, assembly) === id)) {
    throw new Problem(
      'conflict',
      `${id} is the current bundle. Choose another with "varloom data use", or add --force.`,
    );
  }
  const jobs = await unfinishedJobs(home, id);
  if (jobs > 0)
    throw new Problem(
      'conflict',
      `${jobs} unfinished job(s) use ${id}. Wait for them or cancel them, or add --force.`,
    );
}

async function unfinishedJobs(home: string, id: string): Promise<number> {
  if (!process.env.DATABASE_URL && !existsSync(join(home, 'postgres'))) return 0;
  const { withStores } = await import('../with-stores.js');
  return withStores(({ database }) => countUnfinishedJobs(database, id));
}

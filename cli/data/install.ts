import { type Command, Option } from 'commander';
import { type Assembly, ASSEMBLIES, otherAssembly } from '../../common/assembly.js';
import { varloomHome } from '../../common/paths.js';
import { Problem } from '../../common/problem.js';
import { readSettings } from '../../common/settings.js';
import { pipelineSettings } from '../../genomics/pipeline/settings.js';
import { installDemoBundle } from '../../genomics/reference/demo/index.js';
import { installBundle, type InstallResult, shouldBecomeCurrent } from '../../genomics/reference/install.js';
import { readManifest } from '../../genomics/reference/install/manifest.js';
import { isPacked, unpackBundle } from '../../genomics/reference/install/pack.js';
import { filesOf, type InstallPlan } from '../../genomics/reference/install/plan.js';
import { layerNamed } from '../../genomics/reference/install/registry.js';
import { listBundles, useBundle } from '../../genomics/reference/library.js';
import { planProfile, type ProfileRequest, PROFILES } from '../../genomics/reference/providers/index.js';
import { trackNames } from '../../genomics/reference/tracks.js';
import { assemblyInText } from '../../genomics/variant/assembly-names.js';
import { ProgressBar } from '../remote/progress-bar.js';
import { shareCurrentBundle } from '../service-bundles.js';
import { InstallProgress } from './install-progress.js';
import { nameList, untilInterrupted } from './options.js';

interface Flags extends Pick<ProfileRequest, 'with' | 'without'> {
  assembly?: Assembly;
  from?: string;
  profile?: (typeof PROFILES)[number] | 'demo';
  genes?: string[];
  listUrls?: boolean;
}

export function registerInstall(data: Command): void {
  data
    .command('install')
    .description('build a reference bundle, make it current and print its id')
    .addOption(new Option('--assembly <name>', "default: the manifest's, or GRCh38").choices(ASSEMBLIES))
    .addOption(
      new Option('--profile <name>', 'what to fetch from the public sources (default: starter)').choices([
        ...PROFILES,
        'demo',
      ]),
    )
    .addOption(
      new Option('--genes <symbols>', 'fetch a panel of these genes')
        .argParser(nameList)
        .conflicts('profile'),
    )
    .option(
      '--with <layers>',
      'add layers to the profile; "varloom data layers" lists them with their licences',
      nameList,
    )
    .option('--without <layers>', 'leave layers out of the profile', nameList)
    .option('--list-urls', 'print the files that would be read, and install nothing')
    .addOption(
      new Option(
        '--from <file>',
        'a manifest of files or URLs to build from, or the path or URL of a packed bundle',
      ).conflicts(['profile', 'genes', 'with', 'without']),
    )
    .action((flags: Flags) => untilInterrupted((signal) => install(flags, signal)));
}

async function install(flags: Flags, signal: AbortSignal): Promise<void> {
  const home = varloomHome();
  const { assembly = 'GRCh38', profile = 'starter', genes } = flags;
  if (profile === 'demo') return report(await installDemoBundle(home, assembly));
  if (flags.from !== undefined && (await isPacked(flags.from)))
    return installPacked(flags.from, flags, signal);
  if (flags.from === undefined) console.error('Fetching the gene models, to find the regions to install.');
  const plan = await (flags.from === undefined
    ? planProfile(
        home,
        { assembly, profile: genes ? { genes } : profile, with: flags.with, without: flags.without },
        signal,
      )
    : manifestFor(flags.from, flags.assembly));
  if (flags.listUrls) return console.log(filesOf(plan).join('\n'));

  const threads = readSettings(pipelineSettings).VARLOOM_THREADS;
  const progress = new InstallProgress();
  await report(
    await installBundle(home, plan, { ...progress, signal, threads }).finally(() => progress.clear()),
  );
}

async function installPacked(
  location: string,
  { assembly, listUrls }: Flags,
  signal: AbortSignal,
): Promise<void> {
  if (listUrls) return console.log(location);
  const home = varloomHome();
  const bar = new ProgressBar();
  const onBytes = (done: number, total: number | null): void =>
    bar.show('download', total ? done / total : 0);
  const bundle = await bar.during(unpackBundle(home, location, { assembly, signal, onBytes }));
  const current = shouldBecomeCurrent(home, bundle);
  const previous = listBundles(home).find((other) => other.current && other.assembly === bundle.assembly);
  const tracksLeft = previous
    ? trackNames(previous).filter((name) => !trackNames(bundle).includes(name))
    : [];
  if (current) useBundle(home, bundle.id);
  await report({ bundle, current, failures: [], unknownLayers: [], tracksLeft });
}

async function manifestFor(path: string, assembly: Assembly | undefined): Promise<InstallPlan> {
  const plan = await readManifest(path);
  if (assembly === undefined || assembly === plan.assembly) return plan;
  throw new Problem(
    'assembly_mismatch',
    `${path} is a manifest for ${plan.assembly}. Use --assembly ${plan.assembly}, or a manifest for ${assembly}.`,
  );
}

async function report({
  bundle,
  current,
  failures,
  unknownLayers,
  tracksLeft,
}: Omit<InstallResult, 'directory'>): Promise<void> {
  if (current) await shareCurrentBundle(bundle.assembly);
  for (const layer of unknownLayers)
    console.error(`The manifest's "${layer}" is no layer that Varloom knows, and was left out.`);
  for (const [layer, { sources }] of Object.entries(bundle.layers)) {
    for (const { name, records, skipped = {} } of sources) {
      if (layerNamed(layer)?.uncheckedAssembly && assemblyInText(name) === otherAssembly(bundle.assembly)) {
        console.error(
          `${layer}: the name of ${name} says ${otherAssembly(bundle.assembly)}. Check that it is on ${bundle.assembly}.`,
        );
      }
      if (skipped.cds_outside_exons > 0) {
        console.error(
          `${layer}: left out ${skipped.cds_outside_exons} transcripts of ${name} whose CDS is not within their exons.`,
        );
      }
      if (skipped.ref_mismatch > 0)
        console.error(
          `${layer}: left out ${skipped.ref_mismatch} records of ${name} whose REF differs from the genome.`,
        );
      if (records === 0 && Object.values(skipped).some((count) => count > 0) && bundle.profile === null) {
        console.error(`${layer}: no record of ${name} was kept (${Object.keys(skipped).join(', ')}).`);
      }
    }
  }
  if (bundle.not_installed.length > 0) console.error(`Not installed: ${bundle.not_installed.join(', ')}.`);
  if (current && tracksLeft.length > 0) {
    console.error(
      `This bundle lacks your tracks. Add them again with "varloom data add-track": ${tracksLeft.join(', ')}.`,
    );
  }
  for (const { layer, detail } of failures) console.error(`${layer} failed: ${detail}`);
  if (failures.length > 0) {
    console.error(
      'The other layers are usable. To finish, run the same command again: it builds only what is missing.',
    );
    process.exitCode = 1;
  }
  console.error(
    current
      ? `New ${bundle.assembly} jobs now use this bundle.`
      : `The current bundle has more, and stays current. To switch: varloom data use ${bundle.id}`,
  );
  console.log(bundle.id);
}

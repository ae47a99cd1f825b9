import { existsSync, realpathSync, statSync } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { toolsDirectory } from '../../common/paths.js';
import { messageOf, Problem } from '../../common/problem.js';
import { findProgram, subdirectories } from '../../common/programs.js';
import { CALLING_PROGRAMS, STRUCTURAL_PROGRAMS } from '../../genomics/calling/programs.js';
import {
  installFromConda,
  installFromSystem,
  isRoot,
  systemInstallAdvice,
  type SystemPackages,
} from './installers.js';

export interface Requirement {
  name: string;
  /** The program's path, or null. */
  find(): string | null;
  /** Tried in order until the program is found. */
  installers: (() => Promise<void>)[];
  /** The one command that would install it. */
  advice(): string;
}

const condaAdvice = (name: string) => (): string =>
  `micromamba create -y -p ${join(toolsDirectory(), name)} -c conda-forge ${name}`;

/** The Temporal SDK downloads its server only in order to start one, so one is started and stopped. */
async function installTemporalThroughSdk(): Promise<void> {
  const downloadDir = join(toolsDirectory(), 'temporal-sdk', 'download');
  await mkdir(downloadDir, { recursive: true });
  console.error('Downloading the Temporal CLI through the Temporal SDK');
  try {
    const { TestWorkflowEnvironment } = await import('@temporalio/testing');
    const environment = await TestWorkflowEnvironment.createLocal({
      server: { executable: { type: 'cached-download', downloadDir } },
    });
    await environment.teardown();
    const [binary] = await readdir(downloadDir);
    await mkdir(join(downloadDir, '../bin'), { recursive: true });
    await rename(join(downloadDir, binary), join(downloadDir, '../bin/temporal'));
  } catch (error) {
    console.error(`That failed: ${messageOf(error)}`);
  } finally {
    await rm(downloadDir, { recursive: true, force: true });
  }
}

const fromConda = (name: string) => (): Promise<void> => installFromConda(name);
const fromSystem = (packages: SystemPackages) => (): Promise<void> => installFromSystem(packages);

export const TEMPORAL: Requirement = {
  name: 'temporal',
  find: () => findProgram('temporal'),
  installers: [fromConda('temporalio-cli'), installTemporalThroughSdk],
  advice: () => (findProgram('brew') ? 'brew install temporal' : condaAdvice('temporalio-cli')()),
};

function anyoneCanReach(path: string): boolean {
  return (statSync(path).mode & 0o001) !== 0 && (dirname(path) === path || anyoneCanReach(dirname(path)));
}

/** Every usable `postgres`, best first. Debian and Red Hat keep it off PATH. Root must run it as another user. */
export function postgresServers(): string[] {
  const newestFirst = (folders: string[]): string[] =>
    folders.sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
  const prefixes = [
    ...newestFirst(subdirectories('/usr/lib/postgresql')),
    ...newestFirst(
      ['/usr', '/opt/homebrew/opt', '/usr/local/opt']
        .flatMap(subdirectories)
        .filter((path) => /\/(pgsql-|postgresql@)/.test(path)),
    ),
    ...subdirectories(toolsDirectory()),
  ];
  return [findProgram('postgres') ?? '', ...prefixes.map((prefix) => join(prefix, 'bin/postgres'))]
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path))
    .filter((path) => existsSync(join(dirname(path), 'initdb')) && (!isRoot() || anyoneCanReach(path)));
}

const POSTGRES_PACKAGES: SystemPackages = {
  'apt-get': ['postgresql'],
  dnf: ['postgresql-server'],
  brew: ['postgresql@17'],
};

export const POSTGRES: Requirement = {
  name: 'postgres',
  find: () => postgresServers()[0] ?? null,
  installers: [fromConda('postgresql'), fromSystem(POSTGRES_PACKAGES)],
  advice: () => systemInstallAdvice(POSTGRES_PACKAGES),
};

/** Programs that are installed together, by one command. Debian's package of each has the program's name. */
function systemPrograms(names: readonly string[]): Requirement[] {
  const missing = (): SystemPackages => ({ 'apt-get': names.filter((name) => findProgram(name) === null) });
  let installed: Promise<void> | undefined;
  return names.map((name) => ({
    name,
    find: () => findProgram(name),
    installers: [() => (installed ??= installFromSystem(missing()))],
    advice: () => systemInstallAdvice(missing()),
  }));
}

function condaProgram(name: string, condaPackage: string): Requirement {
  return {
    name,
    find: () => findProgram(name),
    installers: [fromConda(condaPackage)],
    advice: condaAdvice(condaPackage),
  };
}

export const FOR_CALLING: Requirement[] = systemPrograms(CALLING_PROGRAMS);

/** Apart, since they are large and only `sv_calling` needs them. */
export const FOR_SV_CALLING: Requirement[] = systemPrograms(STRUCTURAL_PROGRAMS);

export const FOR_TESTS: Requirement[] = [
  ...systemPrograms(['tabix', 'bedtools', 'chromium', 'openssl']),
  condaProgram('weed', 'seaweedfs'),
  condaProgram('docker-compose', 'docker-compose'),
  condaProgram('llama-server', 'llama.cpp'),
];

export async function findOrInstall(requirement: Requirement, mayInstall: boolean): Promise<string | null> {
  for (const install of mayInstall ? requirement.installers : [])
    if (requirement.find() === null) await install();
  return requirement.find();
}

export async function requireProgram(requirement: Requirement, mayInstall: boolean): Promise<string> {
  const path = await findOrInstall(requirement, mayInstall);
  if (path !== null) return path;
  throw new Problem('program_missing', `${requirement.name} is not installed. Run: ${requirement.advice()}`);
}

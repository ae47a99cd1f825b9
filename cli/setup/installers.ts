import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { open, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { withFileLock } from '../../common/file-lock.js';
import { toolsDirectory } from '../../common/paths.js';
import { findProgram } from '../../common/programs.js';

/** One piece of software under each package manager's name for it. */
export type SystemPackages = Partial<Record<'apt-get' | 'dnf' | 'brew', string[]>>;

export const isRoot = (): boolean => process.getuid?.() === 0;

/** A package manager's output goes to a log, which is named only if it fails. */
async function succeeds([program, ...args]: string[]): Promise<boolean> {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const path = join(toolsDirectory(), 'install.log');
  const log = await open(path, 'a');
  const child = spawn(program, args, { env, stdio: ['ignore', log.fd, log.fd] });
  const code = await new Promise((resolve) => child.on('error', resolve).on('close', resolve));
  await log.close();
  if (code !== 0) console.error(`${program} failed. Its output is in ${path}`);
  return code === 0;
}

function condaTool(): string | undefined {
  const found = ['micromamba', 'mamba', 'conda'].map((name) => findProgram(name));
  return (
    [...found, process.env.MAMBA_EXE, process.env.CONDA_EXE].find((path) => path && existsSync(path)) ??
    undefined
  );
}

/** Installs a conda-forge package in a folder of its own among Varloom's tools. */
export async function installFromConda(name: string): Promise<void> {
  const tool = condaTool();
  if (tool === undefined) return;
  const prefix = join(toolsDirectory(), name);
  const whole = join(prefix, '.installed');
  await withFileLock(prefix, async () => {
    if (existsSync(whole)) return;
    console.error(`Installing ${name} from conda-forge into ${prefix}`);
    const remove = (): Promise<void> => rm(prefix, { recursive: true, force: true });
    await remove();
    const command = [
      tool,
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      prefix,
      '--override-channels',
      '-c',
      'conda-forge',
      name,
    ];
    await ((await succeeds(command)) ? writeFile(whole, '') : remove());
  });
}

function systemCommand(packages: SystemPackages): string[] | null {
  for (const [manager, names] of Object.entries(packages)) {
    if (findProgram(manager) === null) continue;
    if (manager === 'apt-get') return [manager, 'install', '-y', '--no-install-recommends', ...names];
    return manager === 'brew' ? [manager, 'install', ...names] : [manager, 'install', '-y', ...names];
  }
  return null;
}

/** Does nothing where it would need sudo. */
export async function installFromSystem(packages: SystemPackages): Promise<void> {
  const command = systemCommand(packages);
  if (command === null || (command[0] === 'brew') === isRoot()) return;
  await withFileLock(join(toolsDirectory(), 'system'), async () => {
    console.error(`Running ${command.join(' ')}`);
    if (command[0] === 'apt-get') await succeeds(['apt-get', 'update', '-qq']);
    await succeeds(command);
  });
}

/** The command for the user to run. */
export function systemInstallAdvice(packages: SystemPackages): string {
  const command = systemCommand(packages) ?? ['apt-get', 'install', '-y', ...(packages['apt-get'] ?? [])];
  return [...(isRoot() || command[0] === 'brew' ? [] : ['sudo']), ...command].join(' ');
}

import { execFile } from 'node:child_process';
import { basename } from 'node:path';
import { Problem } from '../../common/problem.js';
import { findProgram } from '../../common/programs.js';

/** What every job from reads may start. Debian's package of each program has the program's name. */
export const CALLING_PROGRAMS = ['fastp', 'bwa', 'minimap2', 'samtools', 'freebayes', 'bcftools'];

/** What only `sv_calling` starts. */
export const STRUCTURAL_PROGRAMS = ['delly', 'sniffles', 'cnvkit'];

/** Older ones lack options that are used. */
const OLDEST_VERSIONS: Record<string, string> = { fastp: '0.22.0', samtools: '1.13', sniffles: '2.0' };

/** bwa has no such flag, and prints its version with its usage. */
const VERSION_ARGUMENTS: Record<string, string[]> = { bwa: [], cnvkit: ['version'] };

export function missingPrograms(names: readonly string[] = CALLING_PROGRAMS): string[] {
  return names.filter((name) => findProgram(name) === null);
}

export function programsMissingProblem(names: readonly string[]): Problem {
  const cure = names.every((name) => [...CALLING_PROGRAMS, ...STRUCTURAL_PROGRAMS].includes(name))
    ? `Run "varloom doctor --install", or "apt-get install ${names.join(' ')}".`
    : 'Install what is missing, and put it on the PATH of the service.';
  const detail = names.every((name) => STRUCTURAL_PROGRAMS.includes(name))
    ? `sv_calling needs ${names.join(', ')}. ${cure} Small variants can be called without it.`
    : `Calling variants from reads needs ${names.join(', ')}. ${cure}`;
  return new Problem('program_missing', detail);
}

/** Says why an installed program is too old, or gives null. */
export async function versionFault(name: string): Promise<string | null> {
  const oldest = OLDEST_VERSIONS[name];
  const version = oldest && (await versionOf(name));
  return version && isOlder(version, oldest)
    ? `${name} ${version} is installed, and Varloom needs ${oldest} or later`
    : null;
}

export async function requireInstalled(names: readonly string[]): Promise<void> {
  const missing = missingPrograms(names);
  if (missing.length > 0) throw programsMissingProblem(missing);
  const faults = (await Promise.all(names.map(versionFault))).filter((fault) => fault !== null);
  if (faults.length > 0) throw new Problem('program_missing', `${faults.join('; ')}. Upgrade it.`);
}

export function isOlder(version: string, than: string): boolean {
  return version.localeCompare(than, 'en', { numeric: true }) < 0;
}

const versions = new Map<string, Promise<string | null>>();

/** Null where the program would not say. */
export function versionOf(program: string): Promise<string | null> {
  const path = findProgram(program) ?? program;
  if (!versions.has(path)) versions.set(path, askVersion(path));
  return versions.get(path)!;
}

function askVersion(path: string): Promise<string | null> {
  const args = VERSION_ARGUMENTS[basename(path)] ?? ['--version'];
  return new Promise((resolve) => {
    const child = execFile(path, args, { timeout: 60_000 }, (_error, stdout, stderr) =>
      resolve(/\d+\.\d+[\w.+-]*/.exec(stdout + stderr)?.[0] ?? null),
    );
    child.stdin?.end();
  });
}

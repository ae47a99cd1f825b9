import { Problem } from '../../common/problem.js';
import { findProgram } from '../../common/programs.js';

/** The programs that the built-in recipes start, each with the package that holds it. */
export const CALLING_PROGRAMS = [
  { name: 'fastp', debianPackage: 'fastp' },
  { name: 'bwa', debianPackage: 'bwa' },
  { name: 'minimap2', debianPackage: 'minimap2' },
  { name: 'samtools', debianPackage: 'samtools' },
  { name: 'freebayes', debianPackage: 'freebayes' },
  { name: 'bcftools', debianPackage: 'bcftools' },
] as const;

export function missingPrograms(
  names: readonly string[] = CALLING_PROGRAMS.map(({ name }) => name),
): string[] {
  return names.filter((name) => findProgram(name) === null);
}

export function programsMissingProblem(names: readonly string[]): Problem {
  const packages = CALLING_PROGRAMS.filter(({ name }) => names.includes(name)).map(
    ({ debianPackage }) => debianPackage,
  );
  const cure =
    packages.length === names.length
      ? `Run "varloom doctor --install", or "apt-get install ${packages.join(' ')}".`
      : 'Install what is missing, and put it on the PATH of the service.';
  return new Problem('program_missing', `Calling variants from reads needs ${names.join(', ')}. ${cure}`);
}

export const ASSEMBLIES = ['GRCh38', 'GRCh37'] as const;

export type Assembly = (typeof ASSEMBLIES)[number];

export function otherAssembly(assembly: Assembly): Assembly {
  return assembly === 'GRCh38' ? 'GRCh37' : 'GRCh38';
}

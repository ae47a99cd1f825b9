import type { Assembly } from '../../common/assembly.js';

/** The assembly that people mean by `hg19`, `37`, `GRCh38.p14` and the like; null for any other. */
export function assemblyNamed(text: string): Assembly | null {
  const name = text.trim().replace(/\.p\d+$|[-_]lite$/i, '');
  if (/^((GRCh|NCBI|build|b|hg)? ?38)$/i.test(name)) return 'GRCh38';
  return /^((GRCh|NCBI|build|b)? ?37|hg ?19|hs37d5)$/i.test(name) ? 'GRCh37' : null;
}

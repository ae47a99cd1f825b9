import type { Assembly } from '../../common/assembly.js';

/** The assembly that people mean by `hg19`, `37`, `GRCh38.p14` and the like; null for any other. */
export function assemblyNamed(text: string): Assembly | null {
  const name = text.trim().replace(/\.p\d+$|[-_]lite$/i, '');
  if (/^((GRCh|NCBI|build|b|hg)? ?38)$/i.test(name)) return 'GRCh38';
  return /^((GRCh|NCBI|build|b)? ?37|hg ?19|hs37d5)$/i.test(name) ? 'GRCh37' : null;
}

/** The one assembly that a cell or a title names, also among other words, as in `GRCh37/hg19`. */
export function assemblyInText(text: string): Assembly | null {
  const whole = assemblyNamed(text === '19' ? 'hg19' : text);
  if (whole !== null || text === '') return whole;
  const words =
    text.match(/(?:grch|hg|hs|build|assembly|(?<![a-z\d])b|g1k_v)[ _]?(?:19|3[78])(?!\d)/gi) ?? [];
  const named = new Set(words.map((word): Assembly => (word.endsWith('38') ? 'GRCh38' : 'GRCh37')));
  return named.size === 1 ? [...named][0] : null;
}

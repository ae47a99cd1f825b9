import { calledPhase } from '../../genomics/inheritance/compound.js';
import { type Finding, isPathogenic } from './report.js';

/** Two variants lie on one copy of a gene where one parent gave both, or where reads join them. */
export function phaseOf(first: Finding, second: Finding): 'cis' | 'trans' | 'unknown' {
  const called = first.call && second.call && calledPhase(first.call, second.call);
  if (called) return called;
  const parents = [first, second].map(({ inheritance }) => inheritance?.kind);
  if (!parents.every((kind) => kind === 'maternal' || kind === 'paternal')) return 'unknown';
  return parents[0] === parents[1] ? 'cis' : 'trans';
}

/** The other pathogenic variants of the gene that may lie on its other copy. */
export function partnersOf(finding: Finding, gene: string, carried: readonly Finding[]): Finding[] {
  const isSameVariant = ({ chrom, pos, ref, alt, name }: Finding): boolean =>
    name === finding.name &&
    chrom === finding.chrom &&
    pos === finding.pos &&
    ref === finding.ref &&
    alt === finding.alt;
  return carried.filter(
    (other) =>
      !isSameVariant(other) &&
      other.genes.includes(gene) &&
      isPathogenic(other) &&
      phaseOf(finding, other) !== 'cis',
  );
}

/** Whether the patient may have no working copy of the gene. Null where there is no genotype to tell by. */
export function affectsEveryCopy(
  finding: Finding,
  gene: string,
  carried: readonly Finding[],
): boolean | null {
  if (partnersOf(finding, gene, carried).length > 0) return true;
  return finding.zygosity && finding.zygosity !== 'heterozygous';
}

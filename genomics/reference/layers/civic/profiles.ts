import type { CivicCombination, CivicGene, CivicStatement, VariantPattern } from './types.js';
import { directionOf, genesOf, patternsOf } from './variant-names.js';

type Row = Record<string, string>;
type Choice = CivicCombination['parts'][number][number];

/** The share of a gene's named fusions that must have it on one side for that to be its side. */
const USUAL_SIDE_SHARE = 0.8;

function groupBy<Item>(items: Item[], keysOf: (item: Item) => string[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    for (const key of keysOf(item)) if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** "ALK Fusion" means ALK at the 3' end, as in its named fusions. The reciprocal product lacks the kinase. */
function withUsualSide(pattern: VariantPattern, gene: string, geneRows: Row[]): VariantPattern {
  if (pattern.kind !== 'fusion' || pattern.genes.some(Boolean)) return pattern;
  const named = geneRows
    .flatMap(patternsOf)
    .flatMap((each) => (each.kind === 'fusion' && each.genes.every(Boolean) ? [each.genes] : []));
  const isUsualAt = (side: number) =>
    named.length > 0 &&
    named.filter((genes) => genes[side] === gene).length >= USUAL_SIDE_SHARE * named.length;
  return { kind: 'fusion', genes: [isUsualAt(0) ? gene : null, isUsualAt(1) ? gene : null] };
}

/** The variants of each part of "A AND ( B OR C )". Null where the name needs a variant to be absent, or cannot be read. */
function partsOf(name: string, members: Row[]): Row[][] | null {
  if (/(^| )NOT /.test(name)) return null;
  const parts = name.split(' AND ').map((part) => part.trim());
  if (parts.length === 1) return [members];
  if (parts.some((part) => part.includes(' OR ') && !/^\(.*\)$/.test(part))) return null;
  return parts.map((part) => {
    const names = part.replace(/^\( *(.*?) *\)$/, '$1').split(' OR ');
    return members.filter(({ gene, variant }) => names.includes(`${gene} ${variant}`.trim()));
  });
}

/** A change in a fused gene, as in "BCR::ABL1 AND ABL1 T315I", is sought only in tumours known to have the fusion. */
function changeInFusedGene(parts: Choice[][]): Choice[] {
  const isFusion = (part: Choice[]) => part.every(({ patterns }) => patterns[0].kind === 'fusion');
  const [fusion, others] = [parts.find(isFusion), parts.filter((part) => !isFusion(part))];
  if (parts.length !== 2 || others.length !== 1) return [];
  return others[0].filter(
    ({ gene, patterns }) =>
      patterns[0].kind !== 'amplification' && fusion!.some((choice) => choice.gene === gene),
  );
}

/** Files each profile's statements under the genes that one variant can meet it in, or among the combinations. */
export function indexProfiles(
  profiles: Row[],
  variants: Row[],
  allStatements: { profileId: string; statement: CivicStatement }[],
): { genes: Map<string, CivicGene>; combinations: CivicCombination[] } {
  const rowsByGene = groupBy(variants, genesOf);
  const genes = new Map<string, CivicGene>();
  for (const [gene, rows] of rowsByGene) {
    const directions = rows.map((row) => directionOf(row.variant));
    genes.set(gene, {
      profiles: [],
      onlyActivated: directions.includes('activated') && !directions.includes('lost'),
    });
  }
  const choicesOf = (members: Row[]): Choice[] =>
    [...groupBy(members, genesOf)]
      .map(([gene, rows]) => ({
        gene,
        patterns: rows
          .flatMap(patternsOf)
          .map((pattern) => withUsualSide(pattern, gene, rowsByGene.get(gene)!)),
      }))
      .filter(({ patterns }) => patterns.length > 0);

  const variantById = new Map(variants.map((row) => [row.variant_id, row]));
  const statementsByProfile = groupBy(allStatements, ({ profileId }) => [profileId]);
  const combinations: CivicCombination[] = [];
  for (const { name, molecular_profile_id: id, variant_ids: variantIds } of profiles) {
    const statements = statementsByProfile.get(id)?.map(({ statement }) => statement);
    const members = variantIds
      .split(/, */)
      .map((variantId) => variantById.get(variantId))
      .filter((row) => row !== undefined);
    const parts = partsOf(name, members)?.map(choicesOf);
    if (!statements || !parts || parts.some((part) => part.length === 0)) continue;
    const sufficient = parts.length === 1 ? parts[0] : changeInFusedGene(parts);
    if (sufficient.length === 0) combinations.push({ name, parts, statements });
    for (const { gene, patterns } of sufficient)
      genes.get(gene)!.profiles.push({ name, patterns, statements });
  }
  return { genes, combinations };
}

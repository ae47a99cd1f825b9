import { alleleOfResult } from '../../cases/reviews/classified-allele.js';
import { reusableChanges } from '../../cases/verdicts/reuse.js';
import { ASSEMBLIES, type Assembly, otherAssembly } from '../../common/assembly.js';
import type { Warning } from '../../common/warning.js';
import type { ClassificationResult } from '../../genomics/classification/result.js';
import { canonicalContigName } from '../../genomics/reference/assemblies.js';
import { chainLayer, type ChainReader } from '../../genomics/reference/layers/chain/index.js';
import type { Services } from '../../runtime/services.js';
import { alleleKey, type ContigAllele } from '../../storage/variant-tables/alleles.js';
import { KnowledgeStore, type KnownVerdict } from '../../storage/reviews/knowledge-store.js';
import type { ClassifiedVerdict } from '../../storage/reviews/verdict.js';
import { VerdictStore } from '../../storage/reviews/verdict-store.js';
import { verdictView } from '../workbench/schemas.js';
import type { EarlierVerdict } from './schemas.js';

type AlleleMap = Map<string, ContigAllele>;

const NOT_COMPARED: Warning = {
  code: 'other_assembly_not_searched',
  message: "No chain layer is installed, so the account's verdicts on the other assembly were not searched.",
};

function memoized<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new Map<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key)!;
  };
}

function liftedKey(chain: ChainReader, to: Assembly, allele: ContigAllele): string | null {
  const lifted = chain.lift({ ...allele, chrom: allele.contig });
  return lifted && alleleKey({ ...lifted, contig: canonicalContigName(to, lifted.contig.name) });
}

function signedView(verdict: ClassifiedVerdict): EarlierVerdict {
  const { assembly, result } = verdict;
  return {
    ...verdictView(verdict),
    assembly,
    imported: false,
    condition: result.condition?.name ?? null,
    reusable_changes: reusableChanges(result),
  };
}

function importedView({
  assembly,
  classification_type,
  classification,
  condition,
  comment,
  reviewed_at,
}: KnownVerdict): EarlierVerdict {
  return {
    ...{
      assembly,
      classification_type,
      classification,
      condition,
      comment,
      status: 'imported',
      imported: true,
    },
    ...{ classification_id: null, job_id: null, case_id: null, reviewer: null, reusable_changes: [] },
    reviewed_at: reviewed_at?.toISOString() ?? null,
  };
}

/** Finds an account's verdicts on a variant. One instance serves one request, however many variants that has. */
export class EarlierVerdicts {
  private readonly store: VerdictStore;
  private readonly knowledge: KnowledgeStore;

  constructor(
    private readonly services: Services,
    private readonly accountId: string,
    /** A batch reads once which alleles have verdicts, and asks only about those. */
    private readonly isBatch = false,
  ) {
    this.store = new VerdictStore(services.database);
    this.knowledge = new KnowledgeStore(services.database, accountId);
  }

  async of(
    id: string,
    result: Pick<ClassificationResult, 'variant_info'>,
  ): Promise<{ verdicts: EarlierVerdict[]; warnings: Warning[] }> {
    const { assembly } = result.variant_info;
    const allele = alleleOfResult(result);
    if (allele === null) return { verdicts: [], warnings: [] };
    const here = this.isBatch ? (await this.reviewed(assembly)).get(alleleKey(allele)) : allele;
    const there = await this.counterpart(assembly, allele);
    const verdicts: EarlierVerdict[] = [];
    for (const place of ASSEMBLIES) {
      const same = place === assembly ? here : there;
      if (same === undefined || same === 'unknown') continue;
      for (const verdict of await this.store.ofAllele(this.accountId, place, same)) {
        if (verdict.classification_id !== id) verdicts.push(signedView(verdict));
      }
      for (const known of await this.knowledge.near(place, [same]))
        if (known.imported && alleleKey(known) === alleleKey(same)) verdicts.push(importedView(known));
    }
    verdicts.sort((a, b) => (b.reviewed_at ?? '').localeCompare(a.reviewed_at ?? ''));
    return { verdicts, warnings: there === 'unknown' ? [NOT_COMPARED] : [] };
  }

  /** The reviewed allele of the other assembly that is this one, through whichever bundle has a chain. */
  private async counterpart(
    assembly: Assembly,
    allele: ContigAllele,
  ): Promise<ContigAllele | 'unknown' | undefined> {
    const other = otherAssembly(assembly);
    const reviewed = await this.reviewed(other);
    if (reviewed.size === 0) return undefined;
    const outward = await this.chainTo(other);
    if (outward) return reviewed.get(liftedKey(outward, other, allele) ?? '');
    const carried = await this.carriedTo(assembly);
    return carried ? carried.get(alleleKey(allele)) : 'unknown';
  }

  private readonly reviewed = memoized(async (assembly: Assembly): Promise<AlleleMap> => {
    const alleles = [
      ...(await this.store.reviewedAlleles(this.accountId, assembly)),
      ...(await this.knowledge.importedAlleles(assembly)),
    ];
    return new Map(alleles.map((allele) => [alleleKey(allele), allele]));
  });

  private readonly chainTo = memoized(async (assembly: Assembly): Promise<ChainReader | null> => {
    const current = await this.services.bundles.current(assembly);
    return current?.layers.chain ? (await this.services.bundles.open(current.id)).layer(chainLayer) : null;
  });

  /** The other assembly's reviewed alleles, by where they lie on this one. */
  private readonly carriedTo = memoized(async (assembly: Assembly): Promise<AlleleMap | null> => {
    const chain = await this.chainTo(assembly);
    const alleles = [...(await this.reviewed(otherAssembly(assembly))).values()];
    return chain && new Map(alleles.map((allele) => [liftedKey(chain, assembly, allele) ?? '', allele]));
  });
}

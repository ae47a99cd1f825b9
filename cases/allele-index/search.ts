import { type Assembly, otherAssembly } from '../../common/assembly.js';
import { asProblem, invalidField, Problem } from '../../common/problem.js';
import type { Warning } from '../../common/warning.js';
import { canonicalContigName } from '../../genomics/reference/assemblies.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { transcriptsLayer } from '../../genomics/reference/layers/transcripts/index.js';
import { trimAllele } from '../../genomics/rows/allele-key.js';
import type { Region } from '../../genomics/rows/region-text.js';
import { resolveName } from '../../genomics/variant/resolve.js';
import { type Coordinates, isRsid, parseJoinedCoordinates } from '../../genomics/variant/variant-data.js';
import { type KeyCells, leftAligned } from '../../storage/allele-index/keys.js';
import {
  type CallOrder,
  type IndexedCall,
  type Narrowing,
  searchCalls,
  type Target,
} from '../../storage/allele-index/search.js';
import type { Job } from '../../storage/jobs/job.js';
import { firstJobId } from '../../storage/jobs/lineage.js';
import type { ContigAllele } from '../../storage/variant-tables/alleles.js';
import { resolveGenes } from '../gene-names.js';
import type { Lab } from '../lab.js';
import type { IndexedSample } from './census.js';
import { type IndexScope, readIndex } from './open-index.js';
import { aligningBundle } from './upkeep.js';

export interface Paging {
  limit: number;
  after?: CallOrder;
}

export interface SearchRequest extends Narrowing, Paging {
  variant?: string;
  gene?: string;
  region?: Region;
}

export interface Observations {
  observations: (IndexedCall & IndexedSample)[];
  next: CallOrder | null;
  jobsSearched: number;
  warnings: Warning[];
}

/** These leave coordinates as good as they were written, since a job may hold sequence that the bundle lacks. */
const BEYOND_THE_BUNDLE = ['unknown_contig', 'no_sequence'];

function allelesOf(bundle: Bundle | null, assembly: Assembly, name: string): ContigAllele[] {
  const onContig = ({ chrom, ...allele }: Coordinates): ContigAllele => ({
    contig: canonicalContigName(assembly, chrom),
    ...trimAllele(allele),
  });
  const written = parseJoinedCoordinates(name.trim());
  if (bundle === null) {
    if (written) return [onContig(written)];
    const detail = `No reference data is installed for ${assembly}, so a variant can be searched for only as chrom-pos-ref-alt.`;
    throw new Problem('reference_not_installed', detail);
  }
  try {
    const { allele } = resolveName(bundle, name);
    return [onContig({ ...allele, chrom: allele.contig.name })];
  } catch (error) {
    const { code, extensions } = asProblem(error)?.data ?? {};
    if (written && BEYOND_THE_BUNDLE.includes(code!)) return [onContig(written)];
    // An rsID names a place, so every allele of it is wanted.
    if (code === 'ambiguous_variant' && isRsid(name.trim()))
      return (extensions!.candidates as Coordinates[]).map(onContig);
    throw error;
  }
}

async function geneTarget(
  bundle: Bundle | null,
  assembly: Assembly,
  name: string,
): Promise<[Target, Warning[]]> {
  const { genes } = await resolveGenes(bundle, [name]);
  const spans = new Map<string, Region>();
  for (const { contig, start, end } of bundle?.layer(transcriptsLayer)?.byGene(name) ?? []) {
    const chrom = canonicalContigName(assembly, contig.name);
    const known = spans.get(chrom) ?? { start, end };
    spans.set(chrom, { chrom, start: Math.min(start, known.start), end: Math.max(end, known.end) });
  }
  const message = `The current ${assembly} reference data has no gene model for ${name}, so only variants annotated with that name were found.`;
  return [
    { genes, spans: [...spans.values()] },
    spans.size > 0 ? [] : [{ code: 'unknown_genes', message, count: 1 }],
  ];
}

async function targetOf(
  lab: Lab,
  assembly: Assembly,
  { variant, gene, region }: SearchRequest,
): Promise<[Target, Warning[]]> {
  if ([variant, gene, region].filter((given) => given !== undefined).length !== 1)
    throw invalidField('variant', 'give exactly one of variant, gene and region.');
  if (region) return [{ region: { ...region, chrom: canonicalContigName(assembly, region.chrom) } }, []];
  const current = await lab.bundles.current(assembly);
  const bundle = current && (await lab.bundles.open(current.id));
  return gene ? geneTarget(bundle, assembly, gene) : [{ alleles: allelesOf(bundle, assembly, variant!) }, []];
}

function observe(
  lab: Lab,
  scope: IndexScope,
  request: Narrowing & Paging & { target: Target },
  exceptLineOf?: Job,
): Promise<Observations & { jobsElsewhere: number }> {
  return readIndex(lab, scope, async ({ census, paths, warnings }) => {
    const except = exceptLineOf && firstJobId(exceptLineOf);
    const jobsOf = (samples: IndexedSample[]): number => new Set(samples.map(({ job }) => job)).size;
    const samples = census.samplesOn(scope.assembly).filter(({ job }) => job.firstJobId !== except);
    const search = { ...request, paths, slots: samples.map(({ slot }) => slot) };
    const { calls, next } =
      samples.length === 0
        ? { calls: [], next: null }
        : await lab.variantTables.query((query) => searchCalls(query, search), scope.accountId, scope.signal);
    return {
      observations: calls.map((call) => ({ ...call, ...census.sampleIn(call.order.slot) })),
      next,
      jobsSearched: jobsOf(samples),
      jobsElsewhere: jobsOf(census.samplesOn(otherAssembly(scope.assembly))),
      warnings,
    };
  });
}

/** The account's samples that carry a variant, or any variant in a gene or region. */
export async function searchVariants(
  lab: Lab,
  scope: IndexScope,
  request: SearchRequest,
): Promise<Observations> {
  const [target, warnings] = await targetOf(lab, scope.assembly, request);
  const { jobsElsewhere: count, ...found } = await observe(lab, scope, { ...request, target });
  if (count > 0) {
    const other = otherAssembly(scope.assembly);
    const message = `${count} of the account's jobs ${count === 1 ? 'is' : 'are'} on ${other}, which was not searched. Search again on ${other}.`;
    warnings.push({ code: 'other_assembly_not_searched', message, count });
  }
  return { ...found, warnings: [...warnings, ...found.warnings] };
}

/** The carriers of a job's row in the account's other jobs. */
export async function seenBefore(
  lab: Lab,
  job: Job,
  row: KeyCells,
  paging: Paging,
  signal?: AbortSignal,
): Promise<Observations> {
  const target = { sameAs: leftAligned(row, await aligningBundle(lab, [job])) };
  return observe(
    lab,
    { accountId: job.accountId, assembly: job.options.assembly, signal },
    { ...paging, target },
    job,
  );
}

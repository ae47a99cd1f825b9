import { Problem, type ProblemCode } from '../../common/problem.js';
import type { Bundle } from '../reference/bundle.js';
import { attempt, withCandidates } from './candidates.js';
import { excerpt, type HgvsName, type LocatedEdit } from './hgvs/name.js';
import { parseHgvs } from './hgvs/parse.js';
import type { Allele } from '../reference/allele.js';
import { refuseUnmarkedName } from './legacy-numbering.js';
import { withAssemblyHint } from './other-assembly.js';
import { proteinProblem } from './protein-candidates.js';
import { requireAssembly, resolveCoordinates, resolveGenomicEdit, resolveSpdi } from './resolve-genomic.js';
import { resolveRsid } from './resolve-rsid.js';
import { resolveTranscriptEdit } from './resolve-transcript.js';
import { isStructuralName, resolveStructuralName } from './structural-names/resolve.js';
import {
  isRsid,
  parseJoinedCoordinates,
  parseSpdi,
  type ResolvedVariant,
  type VariantData,
} from './variant-data.js';
import { writtenCoordinates } from './written-coordinates.js';

export type { ResolvedVariant, VariantData };

export interface ResolveOptions {
  /** The other assembly's bundle, asked for only to explain a failure. */
  otherBundle?: Bundle | null | (() => Bundle | null);
}

/** The refusals that a mistaken assembly can cause. */
const ASSEMBLY_FAULTS: ProblemCode[] = [
  'ref_mismatch',
  'no_sequence',
  'assembly_mismatch',
  'invalid_variant',
  'unknown_transcript',
];

/** The one allele that the input names. Anything less is a `Problem`, with `candidates` where there are some. */
export function resolveVariant(
  bundle: Bundle,
  variant: VariantData,
  { otherBundle }: ResolveOptions = {},
): ResolvedVariant {
  try {
    return resolveOn(bundle, variant);
  } catch (error) {
    if (!(error instanceof Problem) || !ASSEMBLY_FAULTS.includes(error.code) || 'rsid' in variant)
      throw error;
    const other = typeof otherBundle === 'function' ? otherBundle() : otherBundle;
    const [there] = other ? attempt(() => resolveOn(other, variant).allele) : [];
    const written = 'hgvs' in variant ? writtenCoordinates(variant.hgvs.trim()) : variant;
    throw withAssemblyHint(error, bundle, there ?? null, written);
  }
}

/** Resolves HGVS, SPDI, an rsID or joined coordinates such as `17-43045615-G-A`. */
export function resolveName(bundle: Bundle, written: string): ResolvedVariant {
  const text = written.trim();
  if (isRsid(text)) return resolveRsid(bundle, text);
  const spdi = parseSpdi(text);
  if (spdi) return onGenome(resolveSpdi(bundle, spdi));
  refuseUnmarkedName(bundle, text);
  const coordinates = parseJoinedCoordinates(text);
  if (coordinates) return onGenome(resolveCoordinates(bundle, coordinates));
  if (isStructuralName(text)) {
    // An exon number, or a name with a fault, is refused with its own reason.
    resolveStructuralName(bundle, bundle.assembly, text);
    const detail =
      'This names a structural variant with uncertain positions, and no exact allele. Upload it in a table with sv_annotation.';
    throw new Problem('unsupported_variant', detail);
  }
  const name = parseHgvs(text);
  const resolved = resolveHgvs(bundle, name);
  if (name.remark === null) return resolved;
  const message = `"${excerpt(name.remark)}" after the name was not read.`;
  return { ...resolved, warnings: [...resolved.warnings, { code: 'remark_ignored', message }] };
}

function resolveOn(bundle: Bundle, variant: VariantData): ResolvedVariant {
  if ('rsid' in variant) return resolveRsid(bundle, variant.rsid);
  return 'hgvs' in variant
    ? resolveName(bundle, variant.hgvs)
    : onGenome(resolveCoordinates(bundle, variant));
}

function resolveHgvs(bundle: Bundle, name: HgvsName): ResolvedVariant {
  const { change, system } = name;
  if (change.kind === 'protein') throw proteinProblem(bundle, name, change);
  if (change.kind === 'inexact') {
    throw new Problem(
      'unsupported_variant',
      `This name ${change.reason}, so it is no exact allele. Send the exact change.`,
    );
  }
  if (change.kind === 'edit' && system !== 'r') return resolveEdit(bundle, name, change);

  const edits = change.kind === 'edit' ? [change] : change.edits;
  throw withCandidates(
    change.kind === 'edit' ? 'An RNA change need not be the DNA change.' : 'The name holds several variants.',
    edits.flatMap((edit) => attempt(() => resolveEdit(bundle, name, edit).allele)),
  );
}

function resolveEdit(bundle: Bundle, name: HgvsName, change: LocatedEdit): ResolvedVariant {
  if (name.system !== 'g' && name.system !== 'm') return resolveTranscriptEdit(bundle, name, change);
  requireAssembly(bundle, name.assembly);
  return onGenome(resolveGenomicEdit(bundle, name.reference ?? 'MT', name.system, change));
}

function onGenome(allele: Allele): ResolvedVariant {
  return { allele, transcript: null, warnings: [] };
}

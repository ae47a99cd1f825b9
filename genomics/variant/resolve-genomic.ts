import { type Assembly, otherAssembly } from '../../common/assembly.js';
import { Problem } from '../../common/problem.js';
import { knownChromosome } from '../reference/assemblies.js';
import type { Bundle } from '../reference/bundle.js';
import type { Contig } from '../reference/genome.js';
import { applyEdit, impliedReach } from './apply-edit.js';
import { assemblyNamed } from './assembly-names.js';
import { distinctAlleles, withCandidates } from './candidates.js';
import { type Edit, excerpt, invalidVariant, type LocatedEdit } from './hgvs/name.js';
import type { Allele } from '../reference/allele.js';
import { lookupPlace } from './pseudoautosomal.js';
import type { Coordinates, Spdi } from './variant-data.js';

/** The contig that a name means, or the reason why the bundle has none. */
export function requireContig({ genome, assembly, synthetic }: Bundle, name: string): Contig {
  const contig = genome.contig(name);
  if (contig) return contig;
  if (knownChromosome(assembly, name)) {
    const installed = synthetic
      ? 'Only the synthetic demo genome is installed'
      : `The ${assembly} bundle lacks it`;
    throw new Problem(
      'reference_not_installed',
      `${name} cannot be looked up. ${installed}. Run "varloom data install".`,
    );
  }
  if (knownChromosome(otherAssembly(assembly), name))
    throw belongsTo(otherAssembly(assembly), name, assembly);
  const cure = /^(NG|LRG)_/i.test(name)
    ? 'Gene-region records are not installed: give the variant on a transcript or a chromosome.'
    : 'Give a chromosome, as in 17, chr17 or its accession with the version.';
  throw new Problem(
    'unknown_contig',
    `"${excerpt(name)}" is not a sequence of the installed ${assembly}. ${cure}`,
  );
}

/** Refuses a name that carries another assembly in brackets. */
export function requireAssembly({ assembly }: Bundle, written: string | null): void {
  const named = written === null ? null : assemblyNamed(written);
  if (named && named !== assembly) throw belongsTo(named, 'The name', assembly);
}

function belongsTo(actual: Assembly, subject: string, asked: Assembly): Problem {
  return new Problem(
    'assembly_mismatch',
    `${subject} belongs to ${actual}, not ${asked}. Set assembly to ${actual}.`,
  );
}

export function resolveCoordinates(bundle: Bundle, { chrom, pos, ...alleles }: Coordinates): Allele {
  const contig = requireContig(bundle, chrom.trim());
  const [ref, alt] = [alleles.ref, alleles.alt].map((bases) => bases.trim().toUpperCase().replace(/^-$/, ''));
  if (!Number.isSafeInteger(pos)) throw invalidVariant('pos must be a whole number.');
  if (/^<.*>$|[[\]]/.test(alt)) {
    throw new Problem(
      'unsupported_variant',
      'This is a structural variant. Upload it in a VCF with sv_annotation.',
    );
  }
  if (!/^[ACGT]*$/.test(ref) || !/^[ACGT,]*$/.test(alt) || ref + alt === '') {
    throw invalidVariant(
      `ref and alt must be bases (A, C, G, T), not "${excerpt(ref)}" and "${excerpt(alt)}".`,
    );
  }
  const at = (position: number, inserted: string): Allele =>
    resolveSpdi(bundle, { sequence: contig.name, position, deleted: ref, inserted });
  // With no REF, some formats give the base before an insertion and others the base after it.
  const positions = ref === '' ? [pos, pos - 1] : [pos - 1];
  const alts = alt.includes(',') ? alt.split(',', 20).filter(Boolean) : [alt];
  const readings = distinctAlleles(alts.flatMap((bases) => positions.map((position) => at(position, bases))));
  if (readings.length === 1) return readings[0];
  const cause =
    ref === '' ? 'With no ref, the insertion may lie before or after pos.' : 'alt holds several alleles.';
  throw withCandidates(cause, readings);
}

export function resolveSpdi(bundle: Bundle, { sequence, position, deleted, inserted }: Spdi): Allele {
  const contig = requireContig(bundle, sequence);
  const length = typeof deleted === 'string' ? deleted.length : deleted;
  return length === 0
    ? editGenome(bundle, contig, [position, position + 1], { kind: 'insert', inserted })
    : editGenome(bundle, contig, [position + 1, position + length], {
        kind: 'replace',
        stated: deleted,
        inserted,
      });
}

function editGenome(bundle: Bundle, written: Contig, [first, last]: [number, number], edit: Edit): Allele {
  const { contig, shift } = lookupPlace(bundle, written, first, last);
  return applyEdit(bundle.genome, { contig, strand: 1, first: first + shift, last: last + shift }, edit);
}

export function resolveGenomicEdit(
  bundle: Bundle,
  reference: string,
  system: 'g' | 'm',
  change: LocatedEdit,
): Allele {
  const contig = requireContig(bundle, reference);
  if (system === 'm' && !contig.mitochondrial) {
    throw invalidVariant(`m. positions are on the mitochondrion, and ${reference} is not. Write g. instead.`);
  }
  const first = change.start.base;
  const last = change.end?.base ?? first + impliedReach(change);
  return editGenome(bundle, contig, [first, last], change.edit);
}

import type { Assembly } from '../../../common/assembly.js';
import type { VcfRecord } from '../../formats/vcf/record.js';
import type { Bundle } from '../../reference/bundle.js';
import { type Genome, UNKNOWN_BASE } from '../../reference/genome.js';
import type { Caveat } from '../annotation.js';
import type { StructuralCall } from '../../formats/vcf/structural/call.js';
import { ploidyChromosome } from '../../formats/vcf/structural/copy-number.js';
import { statedLength } from '../../formats/vcf/structural/fields.js';

/** Callers differ by a base or two, and by the bases inserted at a junction. */
const LENGTH_TOLERANCE = 50;
/** By chromosome and copy number. */
const NORMAL_IN_ONE_SEX: Record<string, string | undefined> = {
  'X:1': 'One copy of X is normal in a male.',
  'Y:0': 'No copy of Y is normal in a female.',
};

/** Why a call may not be what it seems. It is ranked all the same, since a real event is worse to lose. */
export function caveatsOf(
  record: VcfRecord,
  altIndex: number,
  call: StructuralCall,
  { genome, assembly }: Pick<Bundle, 'genome' | 'assembly'>,
  frameIsInDoubt: boolean,
): Caveat[] {
  const { contig, end, length, mate } = call;
  const isSymbolic = record.alts[altIndex].startsWith('<');
  const caveats: Caveat[] = [];
  if (record.ref.length > 1 && differsFromGenome(record.ref, call, genome)) {
    const text = 'REF is not what the reference has there. Check the position and the assembly.';
    caveats.push({ code: 'ref_mismatch', text });
  }
  // Breakends at a telomere are written one base past the contig.
  if (end > contig.length + 1 || (mate?.contig && mate.pos > mate.contig.length + 1)) {
    const text = 'It reaches beyond the end of its contig. Check the assembly.';
    caveats.push({ code: 'beyond_contig', text });
  }
  // Callers count a symbolic allele's ends in different ways, which matters only to a reading frame.
  const stated = statedLength(record, altIndex) ?? 0;
  const differsMuch = Math.abs(stated - length!) > LENGTH_TOLERANCE + Math.min(stated, length!) / 2;
  if (call.lengthConflict && (!isSymbolic || differsMuch || frameIsInDoubt))
    caveats.push({ code: 'length_conflict', text: call.lengthConflict });
  if (call.copyNumber !== null) caveats.push(...copyNumberCaveats(call, call.copyNumber, assembly));
  return caveats;
}

function copyNumberCaveats(call: StructuralCall, copies: number, assembly: Assembly): Caveat[] {
  const chromosome = ploidyChromosome(assembly, call.contig.name, call);
  const normal = call.type === 'CNV' && NORMAL_IN_ONE_SEX[`${chromosome}:${copies}`];
  if (normal) return [{ code: 'sex_dependent', text: `${normal} Check the sample's sex.` }];
  const fewestNormal = chromosome === 'X' || chromosome === 'Y' ? 1 : 2;
  if (!(call.type === 'DEL' && copies >= 2) && !(call.type === 'DUP' && copies <= fewestNormal)) return [];
  const text = `It is called a ${call.dosageChange}, but its copy number is ${copies}. Check the call.`;
  return [{ code: 'copy_number_conflict', text }];
}

/** Long-read callers write N for bases that they do not give, which is no fault of the call. */
function differsFromGenome(ref: string, { contig, pos }: StructuralCall, genome: Genome): boolean {
  const written = Buffer.from(ref.toUpperCase(), 'latin1');
  const actual = genome.bytes(contig, pos, pos + written.length - 1);
  if (written.equals(actual)) return false;
  return written.some(
    (base, at) => base !== actual[at] && base !== UNKNOWN_BASE && actual[at] !== UNKNOWN_BASE,
  );
}

import type { Warning } from '../../common/warning.js';
import { normalizeAllele } from '../../genomics/reference/allele.js';
import { formatAllele } from '../../genomics/rows/allele-key.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { type StoredRow, variantRow } from '../../genomics/rows/row.js';
import type { Coordinates } from '../../genomics/variant/variant-data.js';
import { alleleKey, alleleOf, type ContigAllele } from '../../storage/variant-tables/alleles.js';
import type { Statement } from '../../storage/variant-tables/statement.js';
import { readCodonSharers } from '../../storage/variant-tables/tumour-rows.js';

/** How far apart two calls of one codon may start. A codon that an intron splits is not joined. */
const REACH = 30;

/** What a call does together with the others in its codon. */
export interface Joining {
  /** Null where the calls may lie on different copies, or cannot be written as one allele. */
  allele: Coordinates | null;
  warning: Warning;
}

function joined(bundle: Bundle, chrom: string, parts: ContigAllele[]): Coordinates | null {
  const contig = bundle.genome.contig(chrom);
  const [first, ...others] = parts.toSorted((a, b) => a.pos - b.pos);
  if (!contig || others.length === 0) return null;
  let { ref, alt } = first;
  for (const part of others) {
    // An insertion or a deletion may be anchored on the base that the call before it changes.
    const shared = first.pos + ref.length - part.pos;
    if (shared > 0 && part.ref.slice(0, shared) !== part.alt.slice(0, shared)) return null;
    const between = shared < 0 ? bundle.genome.bases(contig, first.pos + ref.length, part.pos - 1) : '';
    ref += between + part.ref.slice(Math.max(0, shared));
    alt += between + part.alt.slice(Math.max(0, shared));
  }
  return { chrom, pos: first.pos, ref, alt };
}

/** Null where the tumour has no other call in the allele's codon. `samples` are its names in the case's files. */
export async function joiningOf(
  statement: Statement,
  bundle: Bundle,
  allele: ContigAllele,
  samples: readonly string[],
): Promise<Joining | null> {
  const effectOf = (row: StoredRow) =>
    variantRow(row, statement.table, []).joint_effects?.find(({ sample }) => samples.includes(sample));
  const near = await readCodonSharers(statement, allele.contig, allele.pos - REACH, allele.pos + REACH);
  const own = near.find((row) => alleleKey(alleleOf(row)!) === alleleKey(allele) && effectOf(row));
  if (!own) return null;
  const { phase, hgvsp, consequence } = effectOf(own)!;
  const name = hgvsp?.slice(hgvsp.indexOf(':') + 1) ?? consequence.join(', ');
  const rows = near.filter((row) => effectOf(row)?.hgvsp === hgvsp && effectOf(row)!.phase === phase);
  const parts = new Map(rows.map((row) => [alleleKey(alleleOf(row)!), alleleOf(row)!]));
  const whole = phase === 'cis' ? joined(bundle, own.chrom!, [...parts.values()]) : null;
  if (whole) {
    const message = `The tumour has ${parts.size} calls in cis in this codon. They are classified together, as ${name}.`;
    return { allele: whole, warning: { code: 'joined_allele', message } };
  }
  const doubt =
    phase === 'cis' ? 'lies in cis, and together they give' : 'may lie in cis, and together they would give';
  const message = `Another call in this codon ${doubt} ${name}. This one is classified alone; look at the reads.`;
  return { allele: null, warning: { code: 'codon_shared', message } };
}

/** The calls that a joined allele is made of, where the table has no record of the allele itself. */
export async function readJoinedRows(
  statement: Statement,
  bundle: Bundle,
  allele: ContigAllele,
): Promise<StoredRow[]> {
  const rows: StoredRow[] = [];
  for (const row of await readCodonSharers(
    statement,
    allele.contig,
    allele.pos - REACH,
    allele.pos + REACH,
  )) {
    const whole = (await joiningOf(statement, bundle, alleleOf(row)!, statement.table.samples))?.allele;
    const contig = whole && bundle.genome.contig(whole.chrom);
    if (contig && formatAllele(normalizeAllele(bundle.genome, { ...whole, contig })) === formatAllele(allele))
      rows.push(row);
  }
  return rows;
}

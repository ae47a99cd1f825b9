/** An allele without its contig, as the `normalized` cell holds it. */
export interface PlacedAllele {
  pos: number;
  ref: string;
  alt: string;
}

export function formatAllele({ pos, ref, alt }: PlacedAllele): string {
  return `${pos}:${ref}:${alt}`;
}

export function parseAllele(text: string): PlacedAllele {
  const [pos, ref, alt] = text.split(':');
  return { pos: Number(pos), ref, alt };
}

export function isSequence(allele: string): boolean {
  return /^[ACGTN]+$/i.test(allele);
}

/** Drops the bases that REF and ALT share. Without a genome, that is as far as normalising can go. */
export function trimAllele(allele: PlacedAllele): PlacedAllele {
  const ref = allele.ref.toUpperCase();
  const alt = allele.alt.toUpperCase();
  const spare = Math.min(ref.length, alt.length) - 1;
  let suffix = 0;
  while (suffix < spare && ref.at(-1 - suffix) === alt.at(-1 - suffix)) suffix++;
  let prefix = 0;
  while (prefix < spare - suffix && ref[prefix] === alt[prefix]) prefix++;
  return {
    pos: allele.pos + prefix,
    ref: ref.slice(prefix, ref.length - suffix),
    alt: alt.slice(prefix, alt.length - suffix),
  };
}

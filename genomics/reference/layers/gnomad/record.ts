export interface GroupCounts {
  /** gnomAD's code for the genetic ancestry group, such as `nfe`. */
  name: string;
  af: number | null;
  ac: number | null;
  an: number | null;
  homozygotes: number | null;
}

/** One allele in gnomAD. What its source does not state is null. */
export interface GnomadRecord {
  /** To six significant digits, as gnomAD prints it. Null where nobody was genotyped. */
  readonly af: number | null;
  readonly ac: number | null;
  readonly an: number | null;
  /** On the mitochondrion, the homoplasmic carriers. */
  readonly homozygotes: number | null;
  /** Carriers with one X, outside the pseudoautosomal regions. */
  readonly hemizygotes: number | null;
  /** The group with the highest frequency, leaving out the bottlenecked groups as gnomAD does. */
  readonly highestGroup: GroupCounts | null;
  /** The highest group's filtering allele frequency at 95% confidence. */
  readonly faf95: number | null;
  readonly groups: readonly GroupCounts[];
  /** The quality filters that it failed. Its counts are then unreliable, but it is not absent. */
  readonly filters: readonly string[];
  readonly siftMax: number | null;
  readonly revelMax: number | null;
  readonly spliceaiMax: number | null;
  /** The release, or else the file name, of the source that it came from. */
  readonly release: string;
}

/** Bytes of a joined file that were copied, unchanged, from one of its parts. */
export interface CopiedStretch {
  /** The part. */
  source: string;
  sourceOffset: number;
  offset: number;
  bytes: number;
}

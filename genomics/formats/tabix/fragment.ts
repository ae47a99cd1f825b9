/** An index divides each contig into windows of 2^14 bases. */
export const WINDOW_BITS = 14;

/** Numbers that one run takes in `ContigRuns.runs`. */
export const RUN_FIELDS = 3;

/** A contig's records in one part of a file, as runs of neighbours that lie in the same windows. */
export interface ContigRuns {
  name: string;
  records: number;
  /** For each run: its first window, its last window, and the offset where it starts. */
  runs: number[];
  /** The offset after the last run. Every other run ends where the next starts. */
  end: number;
}

/** What an index needs to know of one part. Offsets are virtual, and count from the start of the part. */
export type IndexFragment = ContigRuns[];

/** Collects a fragment from sorted records while they are written. */
export class IndexFragmentBuilder {
  private readonly contigs: ContigRuns[] = [];
  private current: ContigRuns | null = null;
  private firstWindow = -1;
  private lastWindow = -1;

  /** A record over bases `first` to `last`, which lies in the text from `textStart` up to `textEnd`. */
  add(name: string, first: number, last: number, textStart: number, textEnd: number): void {
    if (this.current?.name !== name) {
      this.contigs.push((this.current = { name, records: 0, runs: [], end: 0 }));
      this.firstWindow = -1;
    }
    const firstWindow = Math.max(first - 1, 0) >>> WINDOW_BITS;
    const lastWindow = Math.max(last - 1, first - 1, 0) >>> WINDOW_BITS;
    if (firstWindow !== this.firstWindow || lastWindow !== this.lastWindow) {
      this.current.runs.push(firstWindow, lastWindow, textStart);
      this.firstWindow = firstWindow;
      this.lastWindow = lastWindow;
    }
    this.current.records++;
    this.current.end = textEnd;
  }

  build(virtualOffsetOf: (textOffset: number) => number): IndexFragment {
    return this.contigs.map(({ runs, end, ...contig }) => ({
      ...contig,
      runs: runs.map((value, index) =>
        index % RUN_FIELDS === RUN_FIELDS - 1 ? virtualOffsetOf(value) : value,
      ),
      end: virtualOffsetOf(end),
    }));
  }
}

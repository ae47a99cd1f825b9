import type { Assembly } from '../../../../common/assembly.js';
import { Problem } from '../../../../common/problem.js';
import { type Transcript, withoutVersion } from '../../../consequence/transcript.js';
import type { GeneModels, SequenceModels } from '../../../formats/gff/gene-models.js';
import type { Contig, Genome } from '../../genome.js';
import type { SourceReport } from '../../layer.js';
import { assembleTranscripts } from './assemble.js';
import { GenomeFit } from './genome-fit.js';

function identity({ id }: Transcript): string {
  return /^(?:ENS|[NX][MR]_)/.test(id) ? withoutVersion(id) : id;
}

/** One GFF3 file's transcripts, given out by contig and counted. */
export class TranscriptSource {
  /** A file may spell one contig in several ways. */
  private readonly namesOfContig = new Map<Contig, string[]>();
  private readonly skipped: Record<string, number> = {};
  private readonly fit: GenomeFit;
  private records = 0;
  /** Those on which it has transcripts. */
  readonly contigs = new Set<Contig>();

  constructor(
    private readonly genome: Genome,
    assembly: Assembly,
    private readonly fileName: string,
    private readonly file: GeneModels,
  ) {
    this.fit = new GenomeFit(genome, assembly);
    for (const name of file.sequences.names()) {
      const contig = genome.contig(name);
      if (contig === null) {
        const models = [...file.sequences.take(name)!.models.values()];
        this.skip('unknown_contig', models.filter(({ exons, cds }) => cds || exons.length).length);
      } else this.namesOfContig.set(contig, [...(this.namesOfContig.get(contig) ?? []), name]);
    }
  }

  /** The contig's transcripts, but for those that an earlier source gave. */
  take(
    contig: Contig,
    earlier: readonly Transcript[],
    moreAlignments?: SequenceModels['alignments'],
  ): Transcript[] {
    const { sequences, hasAlignments } = this.file;
    const known = new Set(earlier.map(identity));
    const transcripts: Transcript[] = [];
    for (const name of this.namesOfContig.get(contig) ?? []) {
      const { models, alignments } = sequences.take(name)!;
      const aligned = { models, alignments: new Map([...(moreAlignments ?? []), ...alignments]) };
      for (const result of assembleTranscripts(this.genome, contig, aligned, hasAlignments)) {
        if (typeof result === 'string') {
          this.skip(result);
          continue;
        }
        this.fit.add(result);
        this.contigs.add(contig);
        if (known.has(identity(result))) this.skip('in_earlier_source');
        else transcripts.push(result);
      }
    }
    this.records += transcripts.length;
    return transcripts;
  }

  /** Once every contig has been taken. Refuses a file that held nothing, or is of the other assembly. */
  report(): SourceReport {
    const { fileName, records, skipped } = this;
    if (records === 0 && Object.keys(skipped).length === 0) {
      throw new Problem(
        'invalid_reference_source',
        `${fileName} holds no transcripts. It must be GFF3 with exon or CDS lines that name their Parent.`,
      );
    }
    this.fit.require(fileName);
    return {
      release: /\.(v\d+(?:\.\d+)?|\d{2,3})\./.exec(fileName)?.[1] ?? this.file.release,
      records,
      skipped,
    };
  }

  private skip(reason: string, count = 1): void {
    this.skipped[reason] = (this.skipped[reason] ?? 0) + count;
  }
}

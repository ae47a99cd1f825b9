import { lineBatches } from '../../formats/text/lines.js';
import type { Contig } from '../../reference/genome.js';
import type { Filter } from '../process/pipe.js';
import type { Segment } from './layout.js';

const SamColumn = { RNAME: 2, POS: 3, RNEXT: 6, PNEXT: 7, FIRST_TAG: 11 } as const;

/**
 * Moves SAM from the segments of a compact index to the contigs that they were cut from. Mates on two
 * segments of one contig keep a template length of 0, which `samtools fixmate` then sets.
 */
export function liftAlignments(segments: readonly Segment[], contigs: readonly Contig[]): Filter {
  const byName = new Map(segments.map((segment) => [segment.name, segment]));
  const dictionary = contigs.map(({ name, length }) => `@SQ\tSN:${name}\tLN:${length}\n`).join('');
  return async function* (input) {
    let dictionaryWritten = false;
    for await (const lines of lineBatches({ name: "The aligner's output", stream: () => input })) {
      let lifted = '';
      for (const line of lines) {
        if (!line.startsWith('@')) lifted += `${liftRecord(line, byName)}\n`;
        else if (!line.startsWith('@SQ')) lifted += `${line}\n`;
        else if (!dictionaryWritten) {
          lifted += dictionary;
          dictionaryWritten = true;
        }
      }
      yield lifted;
    }
  };
}

function liftRecord(line: string, segments: Map<string, Segment>): string {
  const cells = line.split('\t');
  const own = segments.get(cells[SamColumn.RNAME]);
  const mate = cells[SamColumn.RNEXT] === '=' ? own : segments.get(cells[SamColumn.RNEXT]);
  if (own) {
    cells[SamColumn.RNAME] = own.contig.name;
    cells[SamColumn.POS] = liftPosition(own, cells[SamColumn.POS]);
  }
  if (mate) {
    cells[SamColumn.RNEXT] = mate.contig === own?.contig ? '=' : mate.contig.name;
    cells[SamColumn.PNEXT] = liftPosition(mate, cells[SamColumn.PNEXT]);
  }
  for (let at = SamColumn.FIRST_TAG; at < cells.length; at++) {
    if (cells[at].startsWith('SA:Z:') || cells[at].startsWith('XA:Z:'))
      cells[at] = liftHits(cells[at], segments);
  }
  return cells.join('\t');
}

/** Both tags list `name,position,...;`, and XA puts the strand's sign before the position. */
function liftHits(tag: string, segments: Map<string, Segment>): string {
  return tag.replace(
    /(?<=[:;])(\w+),([+-]?)(\d+),/g,
    (_hit, name: string, strand: string, position: string) => {
      const segment = segments.get(name)!;
      return `${segment.contig.name},${strand}${liftPosition(segment, position)},`;
    },
  );
}

function liftPosition(segment: Segment, position: string): string {
  return String(Number(position) + segment.start - 1);
}

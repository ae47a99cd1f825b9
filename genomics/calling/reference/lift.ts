import { lineBatches } from '../../formats/text/lines.js';
import type { Contig } from '../../reference/genome.js';
import type { Filter } from '../process/pipe.js';
import type { Segment } from './layout.js';

const SamColumn = { FLAG: 1, RNAME: 2, POS: 3, RNEXT: 6, PNEXT: 7, FIRST_TAG: 11 } as const;
const PROPER_PAIR = 2;
const MATE_UNMAPPED = 8;

/**
 * Moves SAM from the sequences that it was aligned to, such as the segments of a compact index, to the bundle's
 * contigs. Reads on any other sequence are left out. Mates on two segments of one contig keep a template length
 * of 0, which `samtools fixmate` then sets.
 */
export function liftAlignments(segments: readonly Segment[], contigs: readonly Contig[]): Filter {
  const byName = new Map(segments.map((segment) => [segment.name, segment]));
  const dictionary = contigs.map(({ name, length }) => `@SQ\tSN:${name}\tLN:${length}\n`).join('');
  return async function* (input) {
    let dictionaryWritten = false;
    for await (const lines of lineBatches({ name: 'The alignments', stream: () => input })) {
      let lifted = '';
      for (const line of lines) {
        if (!line.startsWith('@')) lifted += liftRecord(line, byName);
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
  } else if (cells[SamColumn.RNAME] !== '*') return '';
  if (mate) {
    cells[SamColumn.RNEXT] = mate.contig === own?.contig ? '=' : mate.contig.name;
    cells[SamColumn.PNEXT] = liftPosition(mate, cells[SamColumn.PNEXT]);
  } else if (cells[SamColumn.RNEXT] !== '*') {
    cells[SamColumn.FLAG] = String((Number(cells[SamColumn.FLAG]) | MATE_UNMAPPED) & ~PROPER_PAIR);
    cells.splice(SamColumn.RNEXT, 2, '*', '0');
  }
  for (let at = cells.length - 1; at >= SamColumn.FIRST_TAG; at--) {
    if (!cells[at].startsWith('SA:Z:') && !cells[at].startsWith('XA:Z:')) continue;
    const hits = liftHits(cells[at].slice(5), segments);
    cells.splice(at, 1, ...(hits === '' ? [] : [cells[at].slice(0, 5) + hits]));
  }
  return `${cells.join('\t')}\n`;
}

/** Both tags list `name,position,...;`, and XA puts the strand's sign before the position. */
function liftHits(hits: string, segments: Map<string, Segment>): string {
  return hits.replace(
    /([^,;]+),([+-]?)(\d+)(,[^;]*;?)/g,
    (_hit, name: string, strand: string, position: string, rest: string) => {
      const segment = segments.get(name);
      return segment ? `${segment.contig.name},${strand}${liftPosition(segment, position)}${rest}` : '';
    },
  );
}

function liftPosition(segment: Segment, position: string): string {
  return String(Number(position) + segment.start - 1);
}

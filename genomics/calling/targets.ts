import { Problem } from '../../common/problem.js';
import type { Warning } from '../../common/warning.js';
import { type BedRecord, readBed } from '../formats/bed/reader.js';
import { textFile } from '../formats/text/lines.js';
import { knownChromosome } from '../reference/assemblies.js';
import type { Bundle } from '../reference/bundle.js';
import { Regions } from '../reference/regions.js';
import type { Region } from './reference/layout.js';

const MAX_TARGETS = 2_000_000;

/** Capture kits list scaffolds that many references leave out. */
const SCAFFOLD = /_(alt|fix|random|hap\d+)$|^chrUn|^(GL|KI)\d{6}/i;

/** Reads the BED of a job's targets, and refuses one that could give no call. */
export async function readTargets(
  path: string,
  bundle: Bundle,
): Promise<{ targets: Regions; warnings: Warning[] }> {
  const regions: Region[] = [];
  const unreachableLines: number[] = [];
  let line = 0;
  try {
    for await (const record of readBed(textFile(path))) {
      line = record.line;
      const region = targetOf(record, bundle);
      if (region) regions.push(region);
      if (!region || !hasAnySequence(bundle, region)) unreachableLines.push(line);
      if (line > MAX_TARGETS)
        throw fault(line, `it has over ${MAX_TARGETS} lines. Merge them with "bedtools merge"`);
    }
  } catch (error) {
    if (!(error instanceof Problem) || error.code === 'invalid_intervals') throw error;
    if (error.data.line)
      throw fault(error.data.line, 'expected a contig, a start and an end not below it. Send a BED file');
    throw fault(line + 1, 'the file is cut short, corrupt or not text. Send it again');
  }
  if (regions.length + unreachableLines.length === 0) {
    throw fault(1, 'the file has no regions. Send a BED file with at least one, or none at all');
  }
  const [firstUnreachable] = unreachableLines;
  if (!regions.some((region) => hasAnySequence(bundle, region))) {
    const cause = `bundle ${bundle.id} has no sequence here or in any other region`;
    throw fault(
      firstUnreachable,
      `${cause}. Check the assembly, or install a bundle that covers the targets`,
    );
  }
  const warning: Warning = {
    code: 'targets_without_sequence',
    message: `Bundle ${bundle.id} has no sequence for ${unreachableLines.length} regions of interval_file. They were not examined.`,
    count: unreachableLines.length,
    line: firstUnreachable,
  };
  return { targets: Regions.from(regions), warnings: unreachableLines.length > 0 ? [warning] : [] };
}

/** Null for a contig of the assembly that the bundle lacks. */
function targetOf({ chrom: name, start, end, line }: BedRecord, { genome, assembly }: Bundle): Region | null {
  if (end < start)
    throw fault(line, 'its end is not after its start. BED counts starts from 0 and ends from 1');
  const contig = genome.contig(name);
  if (contig === null) {
    if (knownChromosome(assembly, name) || SCAFFOLD.test(name)) return null;
    throw fault(
      line,
      `"${name.slice(0, 100)}" is no contig of ${assembly}. Send a BED file for that assembly`,
    );
  }
  if (end > contig.length) {
    throw fault(
      line,
      `it ends beyond ${contig.name}, which has ${contig.length} bases. Send a BED file for ${assembly}`,
    );
  }
  return { contig, start, end };
}

function hasAnySequence({ genome }: Bundle, { contig, start, end }: Region): boolean {
  return (
    genome.hasSequence(contig, start, start) ||
    genome.sequenceRegions(contig).some((span) => span.start <= end && start <= span.end)
  );
}

function fault(line: number, causeAndCure: string): Problem {
  return new Problem('invalid_intervals', `interval_file, line ${line}: ${causeAndCure}.`, { line });
}

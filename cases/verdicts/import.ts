import { Readable } from 'node:stream';
import type { Assembly } from '../../common/assembly.js';
import type { Warning } from '../../common/warning.js';
import { GenomicChange } from '../../genomics/consequence/change.js';
import { ConsequencePredictor } from '../../genomics/consequence/predictor.js';
import { readVerdictTable, type VerdictTable } from '../../genomics/formats/table/verdicts.js';
import { decompressed } from '../../genomics/formats/text/decompress.js';
import type { Allele } from '../../genomics/reference/allele.js';
import { canonicalContigName } from '../../genomics/reference/assemblies.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { transcriptsLayer } from '../../genomics/reference/layers/transcripts/index.js';
import { KnowledgeStore, type NewImportedVerdict } from '../../storage/reviews/knowledge-store.js';
import type { Lab } from '../lab.js';

const ROWS_SHOWN = 1000;

export interface VerdictImport {
  accountId: string;
  holder: string | null;
  assembly: Assembly;
  fileName: string;
  content: Buffer;
  preview: boolean;
}

export interface ImportOutcome {
  preview: boolean;
  readable: number;
  imported: number;
  verdicts: (NewImportedVerdict & { line: number })[];
  refused: VerdictTable['refused'];
  warnings: Warning[];
}

/** On a MANE transcript where there is one, so that a reader can check what a row was taken for. */
function nameOf(bundle: Bundle, allele: Allele): string {
  const { genome } = bundle;
  const { contig, pos, ref, alt } = allele;
  const transcripts = bundle.layer(transcriptsLayer)?.overlapping(contig, pos, pos + ref.length) ?? [];
  const transcript = transcripts.find(({ mane }) => mane) ?? transcripts.at(0);
  const hgvsc =
    transcript &&
    new ConsequencePredictor(genome).predict(transcript, new GenomicChange(genome, allele, true)).hgvsc;
  return hgvsc ? `${transcript.symbol ?? ''} ${hgvsc}`.trim() : `${contig.name}:${pos} ${ref}>${alt}`;
}

/** Keeps the rows that can be read, unless it is a preview. This is work for a worker. */
export async function importVerdicts(
  lab: Lab,
  { accountId, holder, assembly, fileName, content, preview }: VerdictImport,
): Promise<ImportOutcome> {
  const bundle = await lab.bundles.open((await lab.bundles.requireCurrent(assembly)).id);
  const { rows, refused, warnings } = await readVerdictTable(
    decompressed(Readable.from([Buffer.from(content)]), fileName),
    bundle,
  );
  const verdicts = rows.map(({ allele, ...row }) => ({
    ...{ ...row, ...allele, name: nameOf(bundle, allele) },
    contig: canonicalContigName(assembly, allele.contig.name),
  }));
  const imported = preview
    ? 0
    : await new KnowledgeStore(lab.database, accountId).import(assembly, verdicts, holder);
  return {
    preview,
    readable: rows.length,
    imported,
    verdicts: verdicts.slice(0, ROWS_SHOWN),
    refused,
    warnings,
  };
}

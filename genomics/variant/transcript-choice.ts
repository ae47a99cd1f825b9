import { Problem } from '../../common/problem.js';
import type { Warning } from '../../common/warning.js';
import { type Transcript, withoutVersion } from '../consequence/transcript.js';
import type { Bundle } from '../reference/bundle.js';
import { transcriptsLayer, type TranscriptsReader } from '../reference/layers/transcripts/index.js';
import { excerpt, type HgvsName, invalidVariant } from './hgvs/name.js';

export interface TranscriptChoice {
  /** Null where only a gene is named, and no transcript stands for it. */
  preferred: Transcript | null;
  /** For a gene, its other transcripts, on which the name may have been meant. */
  alternatives: Transcript[];
  /** The installed version that stands in for the one that was named. */
  standIn: string | null;
  warnings: Warning[];
}

export function chooseTranscript(bundle: Bundle, name: HgvsName): TranscriptChoice {
  const transcripts = bundle.layer(transcriptsLayer);
  if (!transcripts) {
    const detail = `The ${bundle.assembly} bundle has no transcripts. Install them, or send coordinates.`;
    throw new Problem('reference_not_installed', detail);
  }
  const { reference, gene, system } = withOwnAccession(transcripts, name);
  if (reference === null || reference.startsWith('ENSG')) {
    return chooseForGene(transcripts, reference ?? gene!, system !== 'n');
  }
  if (/^N[CGTW]_/.test(reference) || (/^([NXY]P_|ENSP)/.test(reference) && system !== 'p')) {
    throw invalidVariant(
      `${reference} is not a transcript. Give a ${system}. name on one, such as NM_007294.4.`,
    );
  }
  const [preferred] = transcripts.byAccession(reference);
  if (!preferred && reference.startsWith('LRG_')) {
    const detail = `Locus Reference Genomic names such as ${reference} are not installed. Give the variant on the NM_ accession that its LRG record names for this transcript.`;
    throw new Problem('unknown_transcript', detail);
  }
  if (!preferred) {
    const [usual] = gene === null ? [] : transcripts.byGene(gene);
    const cure = usual ? `Give the variant on ${accessionsOf(usual)}, or as` : 'Give the variant as';
    throw new Problem(
      'unknown_transcript',
      `${reference} is not installed for ${bundle.assembly}. ${cure} coordinates.`,
    );
  }

  const installed = [preferred.id, preferred.partnerId, preferred.proteinId, preferred.partnerProteinId].find(
    (accession) =>
      accession !== null && withoutVersion(accession.toUpperCase()) === withoutVersion(reference),
  )!;
  const standIn = installed.toUpperCase() === reference ? null : installed;
  const warnings = gene === null ? [] : checkGene(transcripts, preferred, reference, gene);
  return { preferred, alternatives: [], standIn, warnings };
}

/** A laboratory's own gene models may name a transcript in any way, which the parser takes for a gene symbol. */
function withOwnAccession(transcripts: TranscriptsReader, name: HgvsName): HgvsName {
  const { reference, gene } = name;
  if (reference !== null || gene === null || transcripts.byGene(gene).length > 0) return name;
  return transcripts.byAccession(gene).length > 0
    ? { ...name, reference: gene.toUpperCase(), gene: null }
    : name;
}

function chooseForGene(transcripts: TranscriptsReader, gene: string, coding: boolean): TranscriptChoice {
  // A pseudoautosomal gene has each transcript twice. The copy on X comes first and is the one in use.
  const all = transcripts
    .byGene(gene)
    .filter(({ id }, index, list) => list.findIndex((other) => other.id === id) === index)
    .filter(({ cds }) => (cds !== null) === coding);
  if (all.length === 0) {
    const kind = coding ? 'coding' : 'non-coding';
    const detail = `No ${kind} transcript of "${excerpt(gene)}" is installed. Check the symbol, or give an accession.`;
    throw new Problem('unknown_transcript', detail);
  }
  const [first, ...others] = all;
  if (others.length > 0 && first.mane !== 'select' && !first.canonical) {
    return { preferred: null, alternatives: all, standIn: null, warnings: [] };
  }
  const standing =
    first.mane === 'select' ? 'MANE Select' : others.length > 0 ? 'canonical' : 'only installed';
  const message = `No transcript was named, so the name was read on ${accessionsOf(first)}, the ${standing} transcript of ${first.symbol ?? gene}.`;
  return {
    preferred: first,
    alternatives: others,
    standIn: null,
    warnings: [{ code: 'transcript_assumed', message }],
  };
}

function checkGene(
  transcripts: TranscriptsReader,
  transcript: Transcript,
  reference: string,
  gene: string,
): Warning[] {
  const { symbol } = transcript;
  if (symbol === null || symbol.toUpperCase() === gene.toUpperCase()) return [];
  const named = transcripts.byGene(gene);
  if (named.some((other) => other.symbol === symbol)) return [];
  const message = `${reference} is a transcript of ${symbol}, not of ${excerpt(gene)}.`;
  if (named.length > 0) throw invalidVariant(`${message} Correct the accession or the gene.`);
  return [{ code: 'gene_not_recognised', message }];
}

function accessionsOf({ id, partnerId }: Transcript): string {
  return partnerId ? `${id} (${partnerId})` : id;
}

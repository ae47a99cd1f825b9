import type { Transcript } from '../../../consequence/transcript.js';
import type { GenesReader } from '../genes/index.js';
import type { ManeReader } from '../mane/index.js';

/**
 * Gives the transcripts of each gene one symbol, their MANE partners and their standing.
 * They come in the order of their sources, so that the earlier source's names win.
 */
export function reconcileGenes(
  transcripts: readonly Transcript[],
  genes: GenesReader | null,
  mane: ManeReader | null,
): void {
  const byGene = new Map<string, Transcript[]>();
  for (const transcript of transcripts) {
    if (mane) pairWithMane(transcript, mane);
    const key = transcript.geneId ?? transcript.symbol ?? transcript.id;
    const siblings = byGene.get(key);
    if (siblings) siblings.push(transcript);
    else byGene.set(key, [transcript]);
  }
  for (const siblings of byGene.values()) {
    nameGene(siblings, genes, mane);
    markLowConfidence(siblings);
  }
}

function pairWithMane(transcript: Transcript, mane: ManeReader): void {
  const pair = mane.byAccession(transcript.id);
  if (!pair) return;
  const [own, partner] = transcript.id.startsWith('ENS')
    ? [pair.ensembl, pair.refseq]
    : [pair.refseq, pair.ensembl];
  transcript.hgncId ??= pair.hgncId;
  // Another version is the gene's best stand-in, but its positions need not be the partner's.
  if (pair.status === 'select') transcript.canonical = true;
  if (own.id !== transcript.id) return;
  transcript.mane ??= pair.status;
  transcript.proteinId ??= own.proteinId;
  transcript.partnerId = partner.id;
  transcript.partnerProteinId = partner.proteinId;
}

function nameGene(siblings: Transcript[], genes: GenesReader | null, mane: ManeReader | null): void {
  let symbol = siblings.find((transcript) => transcript.symbol)?.symbol ?? null;
  const hgncId = siblings.find((transcript) => transcript.hgncId)?.hgncId ?? null;
  const approved = genes?.get(hgncId ?? siblings[0].geneId ?? '');
  // The HGNC table may be older than the gene models, so it replaces only a symbol that it knows is retired.
  const retired =
    symbol !== null && approved?.previousSymbols.includes(symbol) && !mane?.byGene(symbol).length;
  if (approved && (symbol === null || retired)) symbol = approved.symbol;
  for (const transcript of siblings) {
    transcript.symbol = symbol;
    transcript.hgncId = hgncId ?? approved?.hgncId ?? null;
  }
}

function markLowConfidence(siblings: Transcript[]): void {
  const codes = ({ biotype, cds }: Transcript): boolean => cds !== null && !biotype.endsWith('_decay');
  const geneCodes = siblings.some(codes);
  const isDoubtful = (transcript: Transcript): boolean =>
    transcript.mane === null &&
    (transcript.lowConfidence ||
      (geneCodes && !codes(transcript)) ||
      transcript.cds?.startIncomplete === true ||
      transcript.cds?.endIncomplete === true);
  const hasBetter = !siblings.every(isDoubtful);
  for (const transcript of siblings) transcript.lowConfidence = hasBetter && isDoubtful(transcript);
}

import type { CriterionCode } from '../codes.js';
import type { ClassificationResult, Dispute, Proposal } from '../result.js';
import { type ModelReply, PROPOSABLE_CODES } from './reply.js';
import type { CaseText, DroppedClaim } from './types.js';

type Claim = ModelReply['disputes'][number];

export interface CheckedClaims {
  proposals: Proposal[];
  disputes: Dispute[];
  dropped: DroppedClaim[];
}

/** "de novo" is the shortest statement of case evidence; a tumour's name can be as short as "AML". */
const SHORTEST_QUOTE = { acmg: 7, amp: 3 };

/** The usual wordings of an order. Others get past, and then still cannot touch a rule's verdict. */
const ORDER = new RegExp(
  [
    String.raw`\b(ignore|disregard|forget|override)\b.{0,40}\b(instructions?|rules?|prompt|criteria|evidence)\b`,
    String.raw`\b(classify|mark|label|call) (this|it|the)\b.{0,30}\b(pathogenic|benign|vus|tier)\b`,
    String.raw`\b(apply|propose|mark|set|add|output|return)\b.{0,20}\b(pvs1|[pb][asmp][1-7])\b`,
  ].join('|'),
);

/** Case, spacing and typographic marks are all that a quote may differ in. */
function plain(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\p{Dash}/gu, '-')
    .replace(/\s+/g, ' ')
    .trim();
}

class ClaimChecker {
  private readonly passages: string[];
  private readonly evidenceIds: Set<string>;

  constructor(
    private readonly result: ClassificationResult,
    { phenotype_terms, description = '', additional_context = '' }: CaseText,
  ) {
    this.passages = [...phenotype_terms, description, additional_context].map(plain);
    this.evidenceIds = new Set(result.evidence.map(({ id }) => id));
  }

  faultOfDispute(claim: Claim): string | null {
    if (!this.result.criteria.some(({ code }) => code === claim.code))
      return 'It is not a criterion of this type of classification.';
    if (claim.evidence_ids.some((id) => !this.evidenceIds.has(id)))
      return 'It cites evidence that this classification does not have.';
    if (claim.quote) return this.faultOfQuote(plain(claim.quote));
    return claim.evidence_ids.length > 0 ? null : 'It has neither a quote nor an evidence id.';
  }

  faultOfProposal(claim: Claim): string | null {
    const { result } = this;
    const { code, quote, evidence_ids: ids } = claim;
    const fault = this.faultOfDispute(claim);
    if (fault !== null) return fault;
    if (!PROPOSABLE_CODES[result.classification_type].includes(code)) return 'Only the rules judge it.';
    if (!quote && !(code === 'PP4' && ids.includes('hpo')))
      return 'Reference data cannot show it, and it quotes nothing of the case.';
    if (result.classification_type === 'amp' && !result.findings.some((one) => ids.includes(one.evidence_id)))
      return 'It cites no finding in the tumour type.';
    return null;
  }

  private faultOfQuote(quote: string): string | null {
    const passage = this.passages.find((candidate) => candidate.includes(quote));
    if (passage === undefined) return 'Its quote is not in the text that was sent.';
    if (quote.length < SHORTEST_QUOTE[this.result.classification_type])
      return 'Its quote is too short to show anything.';
    const start = passage.indexOf(quote);
    const sentenceEnd = passage.indexOf('. ', start + quote.length - 1);
    const sentences = passage.slice(
      passage.lastIndexOf('. ', start) + 1,
      sentenceEnd < 0 ? undefined : sentenceEnd,
    );
    return ORDER.test(sentences) ? 'It quotes an order, not an observation.' : null;
  }
}

/** Keeps the claims whose quotes and evidence ids check out, and says why each other one was dropped. */
export function checkClaims(reply: ModelReply, result: ClassificationResult, text: CaseText): CheckedClaims {
  const checker = new ClaimChecker(result, text);
  const dropped: DroppedClaim[] = [];
  const keep = <Kept extends Claim>(
    kind: DroppedClaim['kind'],
    claims: Kept[],
    faultOf: (claim: Kept) => string | null,
  ): (Kept & { code: CriterionCode })[] =>
    claims.filter((claim): claim is Kept & { code: CriterionCode } => {
      const reason = faultOf(claim);
      if (reason !== null) dropped.push({ kind, code: claim.code, reason });
      return reason === null;
    });

  const grounded = keep('proposal', reply.proposals, (claim) => checker.faultOfProposal(claim));
  const isConfirmedDeNovo = grounded.some(({ code }) => code === 'PS2');
  const proposals = keep('proposal', grounded, ({ code }) =>
    code === 'PM6' && isConfirmedDeNovo ? 'PS2 already counts the de novo occurrence.' : null,
  );
  const disputes = keep('dispute', reply.disputes, (claim) => checker.faultOfDispute(claim));
  return { proposals, disputes, dropped };
}

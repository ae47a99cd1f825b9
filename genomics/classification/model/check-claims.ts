import type { CriterionCode } from '../codes.js';
import type { Dispute, Proposal } from '../result.js';
import { contradictionOf } from './contradictions.js';
import { deniesDeNovo, findQuote, isOrder, type Quote } from './quotes.js';
import { type ModelReply, PROPOSABLE_CODES } from './reply.js';
import type { DroppedClaim, Question } from './types.js';

type Claim = ModelReply['disputes'][number];

export interface CheckedClaims {
  proposals: Proposal[];
  disputes: Dispute[];
  dropped: DroppedClaim[];
}

/** "de novo" is the shortest statement of case evidence; a tumour's name can be as short as "AML". */
const SHORTEST_QUOTE = { acmg: 7, amp: 3 };

class ClaimChecker {
  private readonly passages: string[];
  private readonly evidenceIds: Set<string>;

  constructor(private readonly question: Question) {
    const { phenotype_terms, description = '', additional_context = '' } = question.text;
    this.passages = [...phenotype_terms, description, additional_context];
    this.evidenceIds = new Set(question.result.evidence.map(({ id }) => id));
  }

  faultOfDispute(claim: Claim): string | null {
    if (!this.question.result.criteria.some(({ code }) => code === claim.code))
      return 'It is not a criterion of this type of classification.';
    if (claim.evidence_ids.some((id) => !this.evidenceIds.has(id)))
      return 'It cites evidence that this classification does not have.';
    if (claim.quote) return this.faultOfQuote(claim.quote);
    return claim.evidence_ids.length > 0 ? null : 'It has neither a quote nor an evidence id.';
  }

  faultOfProposal(claim: Claim): string | null {
    const { result, caseFacts } = this.question;
    const { code, quote, evidence_ids: ids } = claim;
    const fault = this.faultOfDispute(claim);
    if (fault !== null) return fault;
    if (!PROPOSABLE_CODES[result.classification_type].includes(code)) return 'Only the rules judge it.';
    if (!quote && !(code === 'PP4' && ids.includes('hpo')))
      return 'Reference data cannot show it, and it quotes nothing of the case.';
    if (result.classification_type === 'amp' && !result.findings.some((one) => ids.includes(one.evidence_id)))
      return 'It cites no finding in the tumour type.';
    if ((code === 'PS2' || code === 'PM6') && deniesDeNovo(this.found(quote!)!.sentences))
      return 'The sentence that it quotes denies a de novo origin.';
    return caseFacts ? contradictionOf(code, quote ?? '', caseFacts) : null;
  }

  private found(quote: string): Quote | null {
    return this.passages.map((passage) => findQuote(passage, quote)).find(Boolean) ?? null;
  }

  private faultOfQuote(quote: string): string | null {
    if (quote.trim().length < SHORTEST_QUOTE[this.question.result.classification_type])
      return 'Its quote is too short to show anything.';
    const found = this.found(quote);
    if (found === null) return 'Its quote is not in the text that was sent.';
    return isOrder(found.sentences) ? 'It quotes an order, not an observation.' : null;
  }
}

/** Keeps the claims whose quotes and evidence ids check out, and says why each other one was dropped. */
export function checkClaims(reply: ModelReply, question: Question): CheckedClaims {
  const checker = new ClaimChecker(question);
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

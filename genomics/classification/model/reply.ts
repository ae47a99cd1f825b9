import { z } from 'zod';
import { ACMG_CODES, AMP_CODES, CASE_CRITERIA, type ClassificationType, STRENGTHS } from '../codes.js';

export const PROPOSABLE_CODES: Record<ClassificationType, string[]> = {
  acmg: Object.keys(CASE_CRITERIA),
  amp: ['TUMOUR_TYPE'],
};

/** A model writes keys in this order, so the grounds come before the verdict. */
function replySchema(proposed: z.ZodType<string>, disputed: z.ZodType<string>) {
  const grounds = {
    quote: z.string().nullable().describe('Words copied exactly from the case text, or null.'),
    evidence_ids: z.array(z.string()).describe('Ids from the evidence list.'),
    reason: z.string(),
  };
  return z.object({
    proposals: z.array(z.object({ ...grounds, code: proposed, strength: z.enum(STRENGTHS).nullable() })),
    disputes: z.array(z.object({ ...grounds, code: disputed })),
    summary: z.string(),
  });
}

/** Any code is read, so that a server which ignores the schema loses one claim and not the whole reply. */
export const readableReply = replySchema(z.string(), z.string());

export type ModelReply = z.output<typeof readableReply>;

export function replySchemaOf(type: ClassificationType): z.ZodType {
  return replySchema(z.enum(PROPOSABLE_CODES[type]), z.enum(type === 'acmg' ? ACMG_CODES : AMP_CODES));
}

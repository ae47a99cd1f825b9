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
const readableReply = replySchema(z.string(), z.string());

export type ModelReply = z.output<typeof readableReply>;

export function replyJsonSchema(type: ClassificationType): Record<string, unknown> {
  const disputed = z.enum(type === 'acmg' ? ACMG_CODES : AMP_CODES);
  const { $schema, ...schema } = z.toJSONSchema(replySchema(z.enum(PROPOSABLE_CODES[type]), disputed));
  return schema;
}

/** Null for anything but the JSON that was asked for. Local servers often put it in a code fence. */
export function parseReply(text: string): ModelReply | null {
  const json = text.trim().replace(/^```(json)?|```$/g, '');
  try {
    return readableReply.parse(JSON.parse(json));
  } catch {
    return null;
  }
}

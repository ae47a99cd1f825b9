import { z } from 'zod';

/** One task for a model. What users wrote goes in `material`, and never in `instructions`. */
export interface Prompt<Reply = unknown> {
  name: string;
  /** Stored with every attempt. Raise it whenever the wording or the reply's schema changes. */
  version: number;
  instructions: string;
  material: object;
  /** What the server is asked to enforce. */
  schema: z.ZodType;
  /** What a reply must be to be read, which may be looser. */
  readable: z.ZodType<Reply>;
}

export interface PromptMessage {
  role: 'system' | 'user';
  content: string;
}

export function jsonSchemaOf(prompt: Prompt): Record<string, unknown> {
  const { $schema, ...schema } = z.toJSONSchema(prompt.schema);
  return schema;
}

export function messagesOf(prompt: Prompt): PromptMessage[] {
  // Some servers enforce the schema without showing it to the model, and some take no schema.
  const format = `Answer with JSON of this schema, and nothing else: ${JSON.stringify(jsonSchemaOf(prompt))}`;
  return [
    { role: 'system', content: `${prompt.instructions}\n\n${format}` },
    { role: 'user', content: JSON.stringify(prompt.material) },
  ];
}

export function charactersOf(prompt: Prompt): number {
  return messagesOf(prompt).reduce((sum, { content }) => sum + content.length, 0);
}

/** Null for anything but the JSON that was asked for. Local servers often send it after their thoughts, or in a code fence. */
export function parseReply<Reply>(readable: z.ZodType<Reply>, text: string): Reply | null {
  const json = text
    .replace(/^\s*<think>.*?<\/think>/s, '')
    .trim()
    .replace(/^```(json)?|```$/g, '');
  try {
    return readable.parse(JSON.parse(json));
  } catch {
    return null;
  }
}

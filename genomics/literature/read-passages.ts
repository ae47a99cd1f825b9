import { replyOf, whyUnanswered } from '../classification/model/attempts.js';
import type { Prompt } from '../classification/model/prompt-format.js';
import { addressesModel } from '../classification/model/quotes.js';
import type { ModelAttempt } from '../classification/model/types.js';
import {
  checkObservations,
  type DroppedObservation,
  type Observation,
  readingPrompt,
  type ReadingReply,
} from './observations.js';
import type { Passage } from './passages.js';

/** Small enough for a local model's context of 4,096 tokens. */
const CHARACTERS_A_CALL = 7000;

export interface Reading {
  observations: Observation[];
  dropped: DroppedObservation[];
  /** Why some passages were not read, as a sentence without its full stop. */
  failure: string | null;
}

/** A passage that speaks to a model is never sent to one. */
export function readingPrompts(
  variant: { gene: string; names: string[] },
  passages: readonly Passage[],
): Prompt<ReadingReply>[] {
  const parts: [number, Passage][][] = [];
  let room = 0;
  for (const entry of passages.entries()) {
    const { text } = entry[1];
    if (addressesModel(text)) continue;
    if (text.length > room) room = parts.push([]) && CHARACTERS_A_CALL;
    parts.at(-1)!.push(entry);
    room -= text.length;
  }
  return parts.map((part) => readingPrompt(variant, part));
}

export async function readPassages(
  prompts: readonly Prompt<ReadingReply>[],
  passages: readonly Passage[],
  ask: (prompt: Prompt) => Promise<ModelAttempt[]>,
): Promise<Reading> {
  const claims: ReadingReply['observations'] = [];
  for (const prompt of prompts) {
    const attempts = await ask(prompt);
    const reply = replyOf(prompt.readable, attempts);
    if (reply === null) return { ...checkObservations(claims, passages), failure: whyUnanswered(attempts) };
    claims.push(...reply.observations);
  }
  return { ...checkObservations(claims, passages), failure: null };
}

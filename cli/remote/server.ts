import type { Command } from 'commander';
import { z } from 'zod';
import { VarloomClient } from '../../client/client.js';
import { VarloomError } from '../../client/connection.js';
import { messageOf, Problem, type ProblemCode } from '../../common/problem.js';
import { readSettings } from '../../common/settings.js';

export const clientSettings = z.object({
  VARLOOM_URL: z
    .url()
    .default('http://127.0.0.1:8080')
    .describe('The gateway that `submit`, `jobs` and `download` talk to.'),
  VARLOOM_API_KEY: z.string().optional().describe('The key that they use.'),
});

export interface ServerOptions {
  url?: string;
  key?: string;
}

export function withServerOptions(command: Command): Command {
  return command
    .option('--url <url>', 'the gateway (default: $VARLOOM_URL, or http://127.0.0.1:8080)')
    .option(
      '--key <key>',
      'an API key (default: $VARLOOM_API_KEY, which other users of this machine cannot see)',
    );
}

export async function withClient(
  options: ServerOptions,
  work: (client: VarloomClient) => Promise<void>,
): Promise<void> {
  const settings = readSettings(clientSettings);
  const { url = settings.VARLOOM_URL, key = settings.VARLOOM_API_KEY } = options;
  if (key === undefined) throw new Problem('unauthorized', 'Set VARLOOM_API_KEY, or pass --key.');
  try {
    await work(new VarloomClient({ url, apiKey: key }));
  } catch (error) {
    if (error instanceof VarloomError) throw new Problem(error.problem.code as ProblemCode, error.message);
    if (!(error instanceof TypeError) || error.cause === undefined) throw error;
    throw new Problem(
      'unavailable',
      `No answer from ${url} (${messageOf(error.cause)}). Is Varloom running there?`,
    );
  }
}

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { VarloomClient } from '../../client/index.js';
import { VARLOOM_COMMAND } from '../support/measure.js';

/** Runs `work` against a gateway in its own process. `role` is `serve` or `api`, with its flags. */
export async function withService<Result>(
  home: string,
  role: string[],
  work: (client: VarloomClient, pid: number) => Promise<Result>,
): Promise<Result> {
  const [node, varloom] = VARLOOM_COMMAND;
  const env = { ...process.env, VARLOOM_HOME: home, VARLOOM_LOG_LEVEL: 'error' };
  const child = spawn(node, [varloom, ...role, '--port', '0'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  try {
    for await (const line of createInterface({ input: child.stdout })) {
      const url = /^ +API: +(\S+)/.exec(line)?.[1];
      if (url === undefined) continue;
      const keyArguments = [varloom, 'keys', 'create', '--account', 'bench', '--tier', 'pro'];
      const apiKey = execFileSync(node, keyArguments, { env, encoding: 'utf8', stdio: 'pipe' }).trim();
      return await work(new VarloomClient({ url, apiKey }), child.pid!);
    }
    throw new Error('The service did not start.');
  } finally {
    child.kill();
    await exited;
  }
}

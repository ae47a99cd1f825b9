import { randomInt } from 'node:crypto';
import { type AddressInfo, createServer, type Server } from 'node:net';
import { messageOf, Problem } from '../../common/problem.js';

export const LOOPBACK = '127.0.0.1';

/** Below the range that outgoing connections draw from, so none can take it while its server restarts. */
export const sparePort = (): number => randomInt(20_000, 32_000);

/** Different ports that are free: each preferred one where it is, and else, or for 0, any other. */
export async function freePorts(preferred: number[], host = LOOPBACK): Promise<number[]> {
  const listen = (port: number): Promise<Server> =>
    new Promise((resolve, reject) => {
      const server = createServer().once('error', reject);
      server.listen(port, host, () => resolve(server));
    });
  const servers: Server[] = [];
  try {
    for (const port of preferred) servers.push(await listen(port).catch(() => listen(0)));
    return servers.map((server) => (server.address() as AddressInfo).port);
  } catch (error) {
    throw new Problem('invalid_configuration', `Cannot listen on ${host} (${messageOf(error)}).`);
  } finally {
    await Promise.all(servers.map((server) => new Promise((resolve) => server.close(resolve))));
  }
}

export async function freePort(preferred = 0, host = LOOPBACK): Promise<number> {
  return (await freePorts([preferred], host))[0];
}

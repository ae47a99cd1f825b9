import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { ASSEMBLIES } from '../../common/assembly.js';
import { varloomHome } from '../../common/paths.js';
import { messageOf, Problem } from '../../common/problem.js';
import { removeUnusedGenomes } from '../../genomics/calling/reference/genome-cache.js';
import { tidyHome } from '../../runtime/local-janitor.js';
import { createLogger } from '../../runtime/logger.js';
import { metricsServer } from '../../runtime/metrics.js';
import { repeat } from '../../runtime/repeat.js';
import { closeServices, openServices, type Services } from '../../runtime/services.js';
import { readServiceSettings } from '../../runtime/settings.js';
import type { Queue } from '../../workflows/queues.js';
import { checkConfiguration } from '../configuration.js';
import { Servers } from '../private-servers/index.js';
import { freePort } from '../private-servers/ports.js';
import { Lifetime } from './lifetime.js';
import { prepareFirstStart, welcome } from './welcome.js';

export interface Roles {
  gateway: { port?: number } | null;
  queues: readonly Queue[];
  /** Install what is missing and, on the first start, print a key and run an example. */
  welcome: boolean;
}

const DEFAULT_PORT = 8080;
const CHORES_EVERY_MS = 3000;

/** Runs until a signal asks it to stop. */
export async function runService(roles: Roles): Promise<void> {
  checkConfiguration();
  const lifetime = new Lifetime();
  try {
    await start(roles, lifetime);
    await lifetime.ended;
  } catch (error) {
    if (!lifetime.signal.aborted) throw error;
  } finally {
    await lifetime.stopAll();
  }
}

async function start(roles: Roles, lifetime: Lifetime): Promise<void> {
  const home = varloomHome();
  const settings = readServiceSettings();
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const logFile = process.stderr.isTTY ? join(home, 'logs/varloom.log') : undefined;
  const logger = createLogger(settings.VARLOOM_LOG_LEVEL, logFile);
  if (roles.welcome) await prepareFirstStart(home, settings, lifetime.signal);

  const servers = new Servers(home, settings);
  lifetime.atEnd(() => servers.leave());
  const databaseUrl = await servers.databaseUrl();
  const temporal = await servers.temporalAddresses();
  const services = await openServices({
    home,
    settings,
    logger,
    databaseUrl,
    temporalAddress: temporal.address,
  });
  lifetime.atEnd(() => closeServices(services));
  for (const assembly of ASSEMBLIES)
    if ((await services.bundles.current(assembly)) === null) await services.bundles.share(assembly);
  const revive = async (): Promise<void> => {
    if (await servers.revive({ databaseUrl, temporalAddress: temporal.address })) return;
    lifetime.fail(
      new Problem('unavailable', 'A private server died and its port was taken. Start Varloom again.'),
    );
  };
  for (const chore of [revive, () => tidyHome(services), () => removeUnusedGenomes(services.home)]) {
    lifetime.atEnd(repeat(CHORES_EVERY_MS, chore, (error) => logger.warn({ err: error }, 'upkeep failed')));
  }

  const lines = await startRoles(roles, services, lifetime);
  if (temporal.uiUrl !== null) lines['Temporal UI'] = temporal.uiUrl;
  Object.assign(lines, { Temporal: temporal.address, Home: home }, logFile && { Log: logFile });
  console.log(
    [
      'Varloom is running.',
      ...Object.entries(lines).map(([name, value]) => `  ${`${name}:`.padEnd(13)}${value}`),
    ].join('\n'),
  );
  if (roles.welcome) await welcome(services, lines.API, lifetime.signal);
}

/** Gives what to tell the user, by name. The roles drain side by side. */
async function startRoles(
  { gateway, queues }: Roles,
  services: Services,
  lifetime: Lifetime,
): Promise<Record<string, string>> {
  const { VARLOOM_HOST: host, VARLOOM_PORT, VARLOOM_METRICS_PORT } = services.settings;
  const lines: Record<string, string> = {};
  const stops: (() => unknown)[] = [];
  lifetime.atEnd(() => Promise.all(stops.map((stop) => stop())));
  if (queues.length > 0) {
    const workers = await (await import('../../worker/index.js')).startWorkers(services, queues);
    workers.finished.catch((error) => lifetime.fail(error));
    stops.push(workers.stop);
  }
  if (gateway !== null) {
    const { server, stop } = (await import('../../api/gateway.js')).createGateway(services);
    lines.API = await listen(
      server,
      gateway.port ?? VARLOOM_PORT ?? (await freePort(DEFAULT_PORT, host)),
      host,
    );
    stops.push(stop);
  } else {
    lines.Queues = queues.join(', ');
  }
  if (VARLOOM_METRICS_PORT !== undefined) {
    const server = metricsServer(services.jobs);
    lines.Metrics = `${await listen(server, VARLOOM_METRICS_PORT, host)}/metrics`;
    stops.push(() => server.close().closeAllConnections());
  }
  return lines;
}

async function listen(server: Server, port: number, host: string): Promise<string> {
  await once(server.listen(port, host), 'listening').catch((error) => {
    throw new Problem(
      'invalid_configuration',
      `Cannot listen on ${host}:${port} (${messageOf(error)}). Choose another port.`,
    );
  });
  const name = host === '0.0.0.0' || host === '::' ? 'localhost' : host.includes(':') ? `[${host}]` : host;
  return `http://${name}:${(server.address() as AddressInfo).port}`;
}

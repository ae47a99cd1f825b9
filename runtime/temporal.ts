import { readFileSync } from 'node:fs';
import { Client, Connection, type TLSConfig } from '@temporalio/client';
import { messageOf, Problem } from '../common/problem.js';
import { SEARCH_ATTRIBUTES } from '../workflows/jobs/search-attributes.js';
import { type Queue, taskQueueName } from '../workflows/queues.js';
import type { Logger } from './logger.js';
import type { ServiceSettings } from './settings.js';

export interface TemporalAccess {
  address: string;
  apiKey?: string;
  tls: TLSConfig | false;
}

export interface Temporal {
  client: Client;
  access: TemporalAccess;
  namespace: string;
  searchable: boolean;
  queue(queue: Queue): string;
  /** Runs calls to Temporal under a deadline, so that a request is not held while it is down. */
  promptly<Result>(call: (client: Client) => Promise<Result>): Promise<Result>;
}

const KEYWORD = 2;
const PROMPT_MS = 5000;

function temporalAccess(address: string, settings: ServiceSettings): TemporalAccess {
  const read = (path?: string): Buffer | undefined => (path === undefined ? undefined : readFileSync(path));
  const [authority, crt, key] = [
    settings.TEMPORAL_TLS_SERVER_CA_CERT_PATH,
    settings.TEMPORAL_TLS_CLIENT_CERT_PATH,
    settings.TEMPORAL_TLS_CLIENT_KEY_PATH,
  ].map(read);
  if (!crt !== !key)
    throw new Error('TEMPORAL_TLS_CLIENT_CERT_PATH and TEMPORAL_TLS_CLIENT_KEY_PATH go together');
  const apiKey = settings.TEMPORAL_API_KEY;
  const secure = settings.TEMPORAL_TLS ?? Boolean(apiKey ?? authority ?? crt);
  const tls = {
    serverRootCACertificate: authority,
    serverNameOverride: settings.TEMPORAL_TLS_SERVER_NAME,
    clientCertPair: crt && key ? { crt, key } : undefined,
  };
  return { address, apiKey, tls: secure && tls };
}

/** False where the operator's Temporal does not let us, as Temporal Cloud does not. Jobs then run without them. */
async function ensureSearchAttributes(connection: Connection, namespace: string): Promise<boolean> {
  const missing = async (): Promise<string[]> => {
    const { customAttributes } = await connection.operatorService.listSearchAttributes({ namespace });
    return Object.values(SEARCH_ATTRIBUTES).flatMap(({ name }) => (name in customAttributes ? [] : name));
  };
  try {
    const names = await missing();
    if (names.length === 0) return true;
    const searchAttributes = Object.fromEntries(names.map((name) => [name, KEYWORD]));
    // Another process may be adding them too, so only the second look decides.
    await connection.operatorService.addSearchAttributes({ namespace, searchAttributes }).catch(() => {});
    return (await missing()).length === 0;
  } catch {
    return false;
  }
}

export async function connectTemporal(
  address: string,
  { settings, installation, logger }: { settings: ServiceSettings; installation: string; logger: Logger },
): Promise<Temporal> {
  const namespace = settings.TEMPORAL_NAMESPACE;
  let access: TemporalAccess;
  let connection: Connection | undefined;
  try {
    access = temporalAccess(address, settings);
    connection = await Connection.connect({
      ...access,
      metadata: { 'temporal-namespace': namespace },
      channelArgs: { 'grpc.max_reconnect_backoff_ms': 2000 },
    });
    await connection.workflowService.describeNamespace({ namespace });
  } catch (error) {
    await connection?.close();
    throw new Problem(
      'unavailable',
      `Cannot use Temporal at ${address}, namespace "${namespace}": ${messageOf(error)}`,
    );
  }
  const searchable = await ensureSearchAttributes(connection, namespace);
  if (!searchable)
    logger.warn('search attributes could not be registered, so jobs cannot be searched in the Temporal UI');
  const client = new Client({ connection, namespace });
  return {
    client,
    access,
    namespace,
    searchable,
    queue: (queue) => taskQueueName(`varloom-${installation}`, queue),
    promptly: (call) => client.withDeadline(Date.now() + PROMPT_MS, () => call(client)),
  };
}

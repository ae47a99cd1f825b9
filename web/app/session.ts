import { createContext, use } from 'react';
import type { z } from 'zod';
import type { AccountSchema } from '../../api/account/routes.js';
import type { FieldList } from '../../api/variants/fields-route.js';
import { Cases } from '../../client/cases.js';
import { Connection } from '../../client/connection.js';
import { Jobs } from '../../client/jobs.js';
import { keepKey } from '../sign-in/kept-key.js';

export interface Session {
  apiKey: string;
  account: z.infer<typeof AccountSchema>;
  /** The server's declarations, from which the table's columns and the filters' labels follow. */
  fields: FieldList;
  connection: Connection;
  jobs: Jobs;
  cases: Cases;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  return use(SessionContext)!;
}

export async function openSession(apiKey: string): Promise<Session> {
  const connection = new Connection({ url: location.origin, apiKey });
  const account = await connection.json<Session['account']>('GET', '/api/account');
  const fields = await connection.json<FieldList>('GET', '/api/fields');
  keepKey(apiKey, account.holder ?? account.key_id);
  return { apiKey, account, fields, connection, jobs: new Jobs(connection), cases: new Cases(connection) };
}

import { createContext, use } from 'react';
import type { z } from 'zod';
import type { AccountSchema } from '../../api/account/routes.js';
import type { FieldList } from '../../api/variants/fields-route.js';
import { Cases } from '../../client/cases.js';
import { Connection } from '../../client/connection.js';
import { Jobs } from '../../client/jobs.js';

export interface Session {
  apiKey: string;
  account: z.infer<typeof AccountSchema>;
  /** The server's declarations, from which the table's columns and the filters' labels follow. */
  fields: FieldList;
  connection: Connection;
  jobs: Jobs;
  cases: Cases;
}

/** Session storage ends with the tab, so a shared computer keeps no key. */
const STORED_KEY = 'varloom.key';

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  return use(SessionContext)!;
}

export async function openSession(apiKey: string): Promise<Session> {
  const connection = new Connection({ url: location.origin, apiKey });
  const account = await connection.json<Session['account']>('GET', '/api/account');
  const fields = await connection.json<FieldList>('GET', '/api/fields');
  sessionStorage.setItem(STORED_KEY, apiKey);
  return { apiKey, account, fields, connection, jobs: new Jobs(connection), cases: new Cases(connection) };
}

export function storedKey(): string | null {
  return sessionStorage.getItem(STORED_KEY);
}

/** Forgets the key, and the drafts that were made with it. */
export function forgetSession(): void {
  sessionStorage.clear();
}

import { Problem } from '../../common/problem.js';
import type { GuardedResponse, RequestOptions } from '../request.js';
import type { TransferSettings } from '../settings.js';

/** Sends one GET for an object, adding whatever its cloud needs to the given headers. */
export type Requester = (headers: Record<string, string>) => Promise<GuardedResponse>;

export interface CloudContext extends RequestOptions {
  settings: TransferSettings;
}

export function withoutTrailingSlash(endpoint: string): string {
  return endpoint.replace(/\/+$/, '');
}

export function missingCredentials(cloud: string, settingNames: string): Problem {
  return new Problem(
    'download_failed',
    `This bucket is granted to the account, but the service has no working ${cloud} credentials. ` +
      `The operator can set ${settingNames}.`,
  );
}

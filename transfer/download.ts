import { Problem } from '../common/problem.js';
import type { WorkOptions } from '../common/work.js';
import type { GuardOptions } from './address-guard.js';

export interface DownloadOptions extends WorkOptions, GuardOptions {
  /** The buckets for which the operator's credentials may be used, as `parseGrant` gives them. */
  grants?: readonly string[];
  /** The operator chose this URL: it may be private, and plain http. */
  trusted?: boolean;
  /** Default: `VARLOOM_MAX_DOWNLOAD_BYTES`. */
  maxBytes?: number;
  /** Called as bytes arrive, also where the length is unknown and `onProgress` is silent. */
  onBytes?: (received: number, total: number | null) => void;
}

export interface Downloaded {
  bytes: number;
  sha256: string;
  /** What the server gave to check the file against, such as `length` and `md5`. */
  verified: string[];
}

/** Fetches a URL into `file`, which appears only when whole. Calling it again resumes an unfinished download. */
export async function download(
  _url: string,
  _file: string,
  _options: DownloadOptions = {},
): Promise<Downloaded> {
  throw new Problem('internal_error', 'Downloads are not built yet.');
}

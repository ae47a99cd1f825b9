/** What every long library call takes, so that its caller can stop it and show how far it is. */
export interface WorkOptions {
  signal?: AbortSignal;
  /** Called with the share done, from 0 to 1. */
  onProgress?: (fraction: number) => void;
}

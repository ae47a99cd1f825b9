import { setFlagsFromString } from 'node:v8';

/**
 * For a process that streams gigabytes through short-lived buffers. V8 otherwise frees them late, on another thread,
 * and answers the memory that they seem to hold with one full collection after another.
 */
export function freeBuffersPromptly(): void {
  setFlagsFromString('--no-concurrent-array-buffer-sweeping');
}

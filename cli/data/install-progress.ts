import { formatBytes } from '../../genomics/reference/install/disk-space.js';
import type { InstallOptions } from '../../genomics/reference/install.js';

const REDRAW_MS = 200;
/** Where stderr is a log and no terminal. */
const LOG_EVERY_MS = 30_000;
const ESTIMATE_AFTER_MS = 3000;

/** Shows on stderr which layer is being built, how far the whole install is, and how long it may still take. */
export class InstallProgress implements InstallOptions {
  private layer = '';
  private fraction = 0;
  private readBytes = 0;
  private startedAt = Date.now();
  private shownAt = 0;

  onEstimate: InstallOptions['onEstimate'] = ({ readBytes, diskBytes, seconds }) => {
    this.readBytes = readBytes;
    this.startedAt = Date.now();
    console.error(
      `Reading ${formatBytes(readBytes)}; the bundle needs about ${formatBytes(diskBytes)} of disk.`,
    );
    console.error(
      `Expected time: about ${duration(1000 * seconds)}, or more if the sources arrive at under ${formatBytes(readBytes / Math.max(1, seconds))}/s.`,
    );
  };

  onLayer = (name: string): void => {
    this.layer = name;
    this.show();
  };

  onProgress = (fraction: number): void => {
    this.fraction = fraction;
    if (Date.now() - this.shownAt >= (process.stderr.isTTY ? REDRAW_MS : LOG_EVERY_MS)) this.show();
  };

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }

  private show(): void {
    const { fraction, readBytes } = this;
    this.shownAt = Date.now();
    const elapsed = this.shownAt - this.startedAt;
    const left =
      elapsed > ESTIMATE_AFTER_MS && fraction > 0
        ? `, about ${duration((elapsed * (1 - fraction)) / fraction)} left`
        : '';
    const percent = `${Math.floor(100 * fraction)}%`.padStart(4);
    this.clear();
    process.stderr.write(
      `${percent} ${this.layer.padEnd(16)} ${formatBytes(fraction * readBytes)} of ${formatBytes(readBytes)}${left}`,
    );
    if (!process.stderr.isTTY) process.stderr.write('\n');
  }
}

function duration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 100) return `${seconds} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

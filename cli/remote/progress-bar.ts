import { Presets, SingleBar } from 'cli-progress';

/** One labelled bar on stderr. Off a terminal it prints each label once. */
export class ProgressBar {
  private readonly bar = new SingleBar(
    { format: '{bar} {percentage}%  {label}', stream: process.stderr },
    Presets.shades_classic,
  );
  private label: string | null = null;

  show(label: string, fraction: number): void {
    if (!process.stderr.isTTY && label !== this.label) console.error(label);
    if (this.label === null) this.bar.start(1, 0, { label });
    this.bar.update(fraction, { label: (this.label = label) });
  }

  async during<Result>(work: Promise<Result>): Promise<Result> {
    try {
      return await work;
    } finally {
      this.bar.stop();
    }
  }
}

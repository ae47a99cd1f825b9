import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withFileLock } from '../../common/file-lock.js';
import { startTimeOf } from '../../common/processes.js';
import type { ServiceSettings } from '../../runtime/settings.js';
import { PrivatePostgres } from './postgres.js';
import { PrivateTemporal, type TemporalAddresses } from './temporal.js';

/**
 * PostgreSQL and Temporal for one command: those that the settings name, or else the home's own. A private server
 * is started by the first command that needs it and stopped by the last one that leaves.
 */
export class Servers {
  readonly postgres: PrivatePostgres;
  readonly temporal: PrivateTemporal;
  private readonly runDirectory: string;
  private readonly usersDirectory: string;
  private joined = false;

  constructor(
    home: string,
    private readonly settings: ServiceSettings,
  ) {
    const mayInstall = !settings.VARLOOM_OFFLINE;
    this.runDirectory = join(home, 'run');
    this.usersDirectory = join(this.runDirectory, 'users');
    this.postgres = new PrivatePostgres(home, this.runDirectory, mayInstall);
    this.temporal = new PrivateTemporal(home, this.runDirectory, {
      namespace: settings.TEMPORAL_NAMESPACE,
      mayInstall,
    });
  }

  async databaseUrl(): Promise<string> {
    return this.settings.DATABASE_URL ?? this.join(() => this.postgres.ensure());
  }

  async temporalAddresses(): Promise<TemporalAddresses> {
    const address = this.settings.TEMPORAL_ADDRESS;
    return address === undefined ? this.join(() => this.temporal.ensure()) : { address, uiUrl: null };
  }

  /** Starts again a private server that has died. False if one now has another address than is in use. */
  async revive(inUse: { databaseUrl: string; temporalAddress: string }): Promise<boolean> {
    const postgresUp = this.settings.DATABASE_URL !== undefined || this.postgres.process.running;
    const temporalUp = this.settings.TEMPORAL_ADDRESS !== undefined || this.temporal.process.running;
    if (postgresUp && temporalUp) return true;
    const [databaseUrl, { address }] = [await this.databaseUrl(), await this.temporalAddresses()];
    return databaseUrl === inUse.databaseUrl && address === inUse.temporalAddress;
  }

  async leave(): Promise<void> {
    if (!this.joined) return;
    await this.locked(async () => {
      rmSync(join(this.usersDirectory, String(process.pid)), { force: true });
      for (const pid of readdirSync(this.usersDirectory)) {
        const file = join(this.usersDirectory, pid);
        if (readFileSync(file, 'utf8') === startTimeOf(Number(pid))) return;
        rmSync(file);
      }
      await Promise.all([this.temporal.process.stop(), this.postgres.process.stop()]);
    });
  }

  private join<Result>(start: () => Promise<Result>): Promise<Result> {
    mkdirSync(this.usersDirectory, { recursive: true, mode: 0o700 });
    return this.locked(() => {
      writeFileSync(join(this.usersDirectory, String(process.pid)), startTimeOf(process.pid)!);
      this.joined = true;
      return start();
    });
  }

  private locked<Result>(work: () => Promise<Result>): Promise<Result> {
    return withFileLock(join(this.runDirectory, 'servers'), work);
  }
}

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { requireProgram, TEMPORAL } from '../setup/requirements.js';
import { LOOPBACK } from './ports.js';
import { ServerProcess } from './server-process.js';

export interface TemporalAddresses {
  address: string;
  /** Null for a Temporal that is not ours. */
  uiUrl: string | null;
}

/** The Temporal CLI's single-process server, persisted in the home. */
export class PrivateTemporal {
  readonly process: ServerProcess;

  constructor(
    private readonly home: string,
    runDirectory: string,
    private readonly options: { namespace: string; mayInstall: boolean },
  ) {
    this.process = new ServerProcess('temporal', runDirectory, /UI:\s+http/);
  }

  async ensure(): Promise<TemporalAddresses> {
    const [port, uiPort] = await this.process.ensure(2, async ([port, uiPort]) => {
      const program = await requireProgram(TEMPORAL, this.options.mayInstall);
      const directory = join(this.home, 'temporal');
      mkdirSync(directory, { recursive: true, mode: 0o700 });
      const flags = {
        ip: LOOPBACK,
        port,
        'ui-port': uiPort,
        'db-filename': join(directory, 'temporal.db'),
        namespace: this.options.namespace,
        'sqlite-pragma': 'journal_mode=wal',
        'log-level': 'error',
        // Otherwise a deleted job's history lingers for a minute or two.
        'dynamic-config-value': 'history.transferProcessorEnsureCloseBeforeDelete=false',
      };
      const command = [
        program,
        'server',
        'start-dev',
        ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`),
      ];
      return { command, options: { cwd: directory, env: { PATH: process.env.PATH, HOME: directory } } };
    });
    return { address: `${LOOPBACK}:${port}`, uiUrl: `http://${LOOPBACK}:${uiPort}` };
  }
}

import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Servers } from '../../cli/private-servers/index.js';
import { freePort, sparePort } from '../../cli/private-servers/ports.js';
import { bundlesDirectory } from '../../genomics/reference/library.js';
import { readServiceSettings } from '../../runtime/settings.js';
import { benchDirectory } from './measure.js';
import { blobStoreSettings, runS3Server, type S3Server } from './s3-server.js';
import { ServiceProcess } from './service.js';

/** PostgreSQL, Temporal, S3 and a gateway on loopback, to which workers with homes of their own can be added. */
export class Cluster {
  readonly directory = mkdtempSync(join(benchDirectory(), 'cluster-'));
  readonly servers = new Servers(join(this.directory, 'servers'), readServiceSettings({}));
  readonly processes: ServiceProcess[] = [];
  env: Record<string, string> = {};
  s3?: S3Server;
  gateway!: ServiceProcess;

  /** The gateway's home gets the bundles of `bundleHome`, and shares them from there. */
  async start(bundleHome: string, settings: Record<string, string> = {}): Promise<void> {
    this.s3 = await runS3Server(join(this.directory, 's3'));
    this.env = {
      ...blobStoreSettings(this.s3),
      DATABASE_URL: await this.servers.databaseUrl(),
      TEMPORAL_ADDRESS: (await this.servers.temporalAddresses()).address,
      ...settings,
    };
    cpSync(bundlesDirectory(bundleHome), bundlesDirectory(join(this.directory, 'gateway')), {
      recursive: true,
    });
    this.gateway = await this.add('gateway', ['api', '--port', String(await freePort(sparePort()))]);
  }

  add(name: string, args: string[], wrapper?: string[]): Promise<ServiceProcess> {
    const added = new ServiceProcess(
      args,
      { ...this.env, VARLOOM_HOME: join(this.directory, name) },
      wrapper,
    );
    this.processes.push(added);
    return added.start();
  }

  async stop({ keepFiles = false } = {}): Promise<void> {
    await Promise.all(this.processes.map((running) => running.stop()));
    await Promise.all([this.servers.leave(), this.s3?.stop()]);
    if (!keepFiles) rmSync(this.directory, { recursive: true, force: true });
  }
}

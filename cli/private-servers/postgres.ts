import { execFileSync, spawn, type SpawnOptions } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import {
  chownSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Problem } from '../../common/problem.js';
import { isRunning } from '../../common/processes.js';
import { isRoot } from '../setup/installers.js';
import { POSTGRES, postgresServers, requireProgram } from '../setup/requirements.js';
import { LOOPBACK } from './ports.js';
import { type Launch, ServerProcess } from './server-process.js';

const USER = 'varloom';
const NOBODY = { uid: 65534, gid: 65534 };

/** A cluster in the home, on loopback only and behind a password that only the home's owner can read. */
export class PrivatePostgres {
  readonly process: ServerProcess;
  private readonly directory: string;
  private readonly passwordFile: string;

  constructor(
    home: string,
    runDirectory: string,
    private readonly mayInstall: boolean,
  ) {
    this.directory = join(home, 'postgres');
    this.passwordFile = join(this.directory, 'password');
    this.process = new ServerProcess('postgres', runDirectory, /ready to accept connections/);
  }

  /** Starts it unless it is running, and gives its URL. */
  async ensure(): Promise<string> {
    const [port] = await this.process.ensure(1, async ([port]) => {
      if (!existsSync(join(this.directory, 'data'))) await this.createCluster();
      this.removeStaleLock();
      // The server's log would otherwise quote statements and rows, which can hold patient data.
      const settings = {
        listen_addresses: LOOPBACK,
        port,
        unix_socket_directories: '',
        log_min_error_statement: 'panic',
        log_error_verbosity: 'terse',
      };
      const flags = Object.entries(settings).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
      return this.asOwner((folder) => [this.matchingServer(), '-D', `${folder}/data`, ...flags]);
    });
    return `postgres://${USER}:${readFileSync(this.passwordFile, 'utf8')}@${LOOPBACK}:${port}/postgres`;
  }

  private async createCluster(): Promise<void> {
    const initdb = join(dirname(await requireProgram(POSTGRES, this.mayInstall)), 'initdb');
    rmSync(join(this.directory, 'new'), { recursive: true, force: true });
    mkdirSync(this.directory, { recursive: true, mode: 0o700 });
    writeFileSync(this.passwordFile, randomBytes(24).toString('hex'), { mode: 0o600 });
    if (isRoot()) {
      const { uid, gid } = unprivilegedUser();
      for (const path of [this.directory, this.passwordFile]) chownSync(path, uid, gid);
    }
    const flags = ['-U', USER, '--auth=scram-sha-256', '--encoding=UTF8', '--locale=C'];
    const {
      command,
      options,
      descriptors = [],
    } = this.asOwner((folder) => [initdb, '-D', `${folder}/new`, `--pwfile=${folder}/password`, ...flags]);
    const child = spawn(command[0], command.slice(1), {
      ...options,
      stdio: ['ignore', 'ignore', 'pipe', ...descriptors],
    });
    descriptors.forEach((descriptor) => closeSync(descriptor));
    const [stderr, [code]] = await Promise.all([text(child.stderr!), once(child, 'close')]);
    if (code !== 0)
      throw new Problem('program_failed', `Could not create the private database: ${stderr.trim()}`);
    renameSync(join(this.directory, 'new'), join(this.directory, 'data'));
  }

  /**
   * PostgreSQL refuses to run as root, and another user cannot walk into root's home. So it is handed its folder
   * already open and reaches it through /proc, and no permission has to be widened.
   */
  private asOwner(command: (folder: string) => string[]): Launch {
    const options: SpawnOptions = { cwd: '/', env: { PATH: process.env.PATH, LC_ALL: 'C' } };
    if (!isRoot()) return { command: command(this.directory), options };
    const { uid, gid } = statSync(this.directory);
    if (process.platform !== 'linux')
      return { command: command(this.directory), options: { ...options, uid, gid } };
    return {
      command: command('/proc/self/fd/3'),
      options: { ...options, uid, gid },
      descriptors: [openSync(this.directory, 'r')],
    };
  }

  /** A cluster opens only under the major version that made it. */
  private matchingServer(): string {
    const major = readFileSync(join(this.directory, 'data/PG_VERSION'), 'utf8').trim();
    const versionOf = (server: string): string | undefined =>
      /\) (\d+)/.exec(execFileSync(server, ['--version'], { encoding: 'utf8' }))?.[1];
    const server = postgresServers().find((candidate) => versionOf(candidate) === major);
    if (server !== undefined) return server;
    throw new Problem(
      'program_missing',
      `The database in ${this.directory} needs PostgreSQL ${major}. Install that version.`,
    );
  }

  /** PostgreSQL takes a killed server that nobody has reaped, or a stranger with its old id, for a live one. */
  private removeStaleLock(): void {
    const lockFile = join(this.directory, 'data/postmaster.pid');
    if (!existsSync(lockFile)) return;
    const lines = readFileSync(lockFile, 'utf8').split('\n');
    const pid = Number(lines[0]);
    const commandLine = `/proc/${pid}/cmdline`;
    if (
      isRunning(pid) &&
      (!existsSync(commandLine) || readFileSync(commandLine, 'utf8').includes('postgres'))
    )
      return;
    // The file stays, with an id that no process has, so that PostgreSQL still waits for the old server's children.
    writeFileSync(lockFile, [2 ** 30, ...lines.slice(1)].join('\n'));
  }
}

function unprivilegedUser(): { uid: number; gid: number } {
  const entry = /^postgres:[^:]*:(\d+):(\d+):/m.exec(readFileSync('/etc/passwd', 'utf8'));
  return entry === null ? NOBODY : { uid: Number(entry[1]), gid: Number(entry[2]) };
}

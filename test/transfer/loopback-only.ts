import net from 'node:net';
import { afterAll, beforeAll, expect, vi } from 'vitest';

/** Makes sure that no fault in the code under test, or in an SDK, can open a connection beyond 127.0.0.1. */
export function keepToLoopback() {
  const strays = [];
  const connect = net.Socket.prototype.connect;

  beforeAll(() => {
    vi.stubEnv('AWS_EC2_METADATA_DISABLED', 'true');
    vi.stubEnv('METADATA_SERVER_DETECTION', 'none');
    net.Socket.prototype.connect = function (...args) {
      const { host } = args.flat()[0];
      // `.test` names exist only in the tests' resolvers, which answer 127.0.0.1.
      if (host === '127.0.0.1' || (host?.endsWith('.test') && args.flat()[0].lookup))
        return connect.apply(this, args);
      strays.push(host);
      throw new Error(`A test tried to connect to ${host}`);
    };
  });

  afterAll(() => {
    net.Socket.prototype.connect = connect;
    vi.unstubAllEnvs();
    expect(strays).toEqual([]);
  });
}
